"""Reads "daily 09:00 Europe/Berlin" and works out when that next is."""

import re
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

from core.texts import Refusal

_DAYS = {
    "*": "daily ежедневно",
    "1-5": "weekdays будни будням",
    "1": "weekly еженедельно mon monday mondays пн понедельник понедельникам",
    "2": "tue tuesday tuesdays вт вторник вторникам",
    "3": "wed wednesday wednesdays ср среда среду средам",
    "4": "thu thursday thursdays чт четверг четвергам",
    "5": "fri friday fridays пт пятница пятницу пятницам",
    "6": "sat saturday saturdays сб суббота субботу субботам",
    "0": "sun sunday sundays вс воскресенье воскресеньям",
}
_DAY_OF = {word: days for days, words in _DAYS.items() for word in words.split()}
_FILLERS = {"at", "on", "every", "and", "в", "во", "по", "и"}
_WEEKLY = {"weekly", "еженедельно"}
_TIME = re.compile(r"([01]?\d|2[0-3])[:.]([0-5]\d)")


def read_schedule(text: str, default_zone: str) -> tuple[str, str]:
    """A cron expression and a time zone's name."""
    words = text.lower().split()
    if words[:1] == ["cron"] and len(words) in (6, 7):
        return " ".join(words[1:6]), _zone(text.split()[6:], default_zone)
    words = [word for word in text.replace(",", " ").split() if word.lower() not in _FILLERS]
    at = next((index for index, word in enumerate(words) if _TIME.fullmatch(word)), None)
    named = [word.lower() for word in words[:at]]
    if at is None or not named or any(word not in _DAY_OF for word in named):
        raise Refusal("digest-usage")
    days = sorted({_DAY_OF[word] for word in [word for word in named if word not in _WEEKLY] or named})
    hour, minute = map(int, re.split("[:.]", words[at]))
    return f"{minute} {hour} * * {'*' if '*' in days else ','.join(days)}", _zone(
        words[at + 1 :], default_zone
    )


def next_run(cron: str, zone: str, after: datetime) -> datetime:
    """A time that a clock change skips runs right after the change; one that it repeats runs once."""
    try:
        runs = (run.astimezone(UTC) for run in CronSim(cron, after.astimezone(ZoneInfo(zone))))
        return next(run for run in runs if run > after)
    except (CronSimError, StopIteration) as error:
        raise Refusal("digest-bad-cron", cron=cron) from error


def _zone(words: list[str], default: str) -> str:
    typed = "_".join(words)
    if not typed:
        return default
    if typed.lower() not in _zones():
        raise Refusal("digest-bad-zone", zone=" ".join(words)[:60])
    return _zones()[typed.lower()]


@cache
def _zones() -> dict[str, str]:
    """By full name, and by the city alone. Etc/GMT+3 is left out: it means the opposite of what it says."""
    names = sorted(name for name in available_timezones() if not re.search(r"[+-]\d", name))
    return {name.rpartition("/")[2].lower(): name for name in names} | {name.lower(): name for name in names}
