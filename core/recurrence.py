"""When something that repeats next runs: a digest or a reminder.

A schedule is stored as rules parted by ";". A rule is a cron expression, which "/2d", "/2w" or "/2m" after it
thins to every second day, week or month, or else "@300": every 300 minutes of real time. Either may end in a
phase such as "+1": which of those days, weeks or months, or how many seconds into the interval.
"""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime
from itertools import islice
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from core.texts import Refusal

INTERVAL = re.compile(r"@([1-9][0-9]*)(?:\+([0-9]+))?")
THINNED = re.compile(r"(.*?)(?: /([1-9][0-9]{0,2})([dwm])(?:\+([0-9]+))?)?", re.DOTALL)


def next_run(cron: str, zone: str, after: datetime) -> datetime:
    """A time that a clock change skips runs right after the change; one that it repeats runs once."""
    try:
        return min([next(_runs(rule, after.astimezone(ZoneInfo(zone)))) for rule in cron.split(";")])
    except (CronSimError, StopIteration) as error:
        raise Refusal("digest-bad-cron", cron=cron) from error


def dates_in_month(day: int) -> list[str]:
    """The fields after the hour. A month too short for the date has it on its last day."""
    return ["L * *"] if day == 31 else [f"{day} * *", *(["L 2 *"] if day > 28 else [])]


def thinned(cron: str, stride: int, unit: str, first: date) -> str:
    """Keeps the day, week or month of `first`, and every `stride`-th from it."""
    phase = _count(first, unit) % stride
    return ";".join(f"{rule} /{stride}{unit}+{phase}" for rule in cron.split(";"))


def interval_from(start: datetime, minutes: int) -> str:
    return f"@{minutes}+{int(start.timestamp()) % (60 * minutes)}"


def _runs(rule: str, after: datetime) -> Iterator[datetime]:
    if interval := INTERVAL.fullmatch(rule):
        seconds, phase = 60 * int(interval[1]), int(interval[2] or 0)
        yield datetime.fromtimestamp(((after.timestamp() - phase) // seconds + 1) * seconds + phase, UTC)
        return
    parts = THINNED.fullmatch(rule)
    assert parts
    stride, unit, phase = int(parts[2] or 1), parts[3] or "d", int(parts[4] or 0)
    for run in islice(CronSim(parts[1], after), 1000):
        if run.timestamp() > after.timestamp() and _count(run, unit) % stride == phase:
            yield run.astimezone(UTC)


def _count(day: date, unit: str) -> int:
    if unit == "m":
        return day.year * 12 + day.month
    return (day.toordinal() - 1) // (7 if unit == "w" else 1)  # weeks start on Monday
