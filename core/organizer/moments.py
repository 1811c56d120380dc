"""Moments and repetitions, written so that they cannot be misread."""

import re
from datetime import datetime, time
from zoneinfo import ZoneInfo

from core.recurrence import INTERVAL, THINNED
from core.texts import Phrase
from core.zones import zone_title

_LAST_SECOND = time(23, 59, 59)


def is_whole_day(at: datetime, zone: str) -> bool:
    """A deadline that has no hour is kept as its day's last second."""
    return at.astimezone(ZoneInfo(zone)).time() == _LAST_SECOND


def telling_offset(local: datetime) -> str:
    """Such as "UTC+02:00", for an hour that a change of clocks repeats. Empty for any other."""
    is_repeated = local.utcoffset() != local.replace(fold=1 - local.fold).utcoffset()
    return f"UTC{local.isoformat()[-6:]}" if is_repeated else ""


def moment(at: datetime, zone: str) -> Phrase:
    local = at.astimezone(ZoneInfo(zone))
    title = ", ".join(filter(None, (zone_title(zone), telling_offset(local))))
    return Phrase("moment", day=_day(local), time=_clock(local), zone=title)


def deadline(at: datetime, zone: str) -> Phrase:
    local = at.astimezone(ZoneInfo(zone))
    return _day(local) if is_whole_day(at, zone) else moment(at, zone)


def brief(at: datetime, zone: str) -> Phrase:
    """For a button."""
    local = at.astimezone(ZoneInfo(zone))
    hour = "" if is_whole_day(at, zone) else f", {_clock(local)}"
    return Phrase("moment-brief", day=local.day, month=Phrase("moment-month", month=local.month), time=hour)


def repetition(rule: str, language: str) -> Phrase:
    if interval := INTERVAL.fullmatch(rule):
        hours, minutes = divmod(int(interval[1]), 60)
        return (
            Phrase("repeat-minutes", count=int(interval[1]))
            if minutes
            else Phrase("repeat-hours", count=hours)
        )
    rules = [parts for one in rule.split(";") if (parts := THINNED.fullmatch(one))]
    crons, stride = [parts[1].split() for parts in rules], int(rules[0][2] or 1)
    times = ", ".join(dict.fromkeys(f"{int(hour):02}:{int(minute):02}" for minute, hour, *_ in crons))
    _, _, day, month, weekdays = crons[0]
    if month != "*":
        return Phrase("repeat-yearly", day=day, month=Phrase("moment-month", month=int(month)), times=times)
    if day != "*":
        return Phrase("repeat-monthly", months=Phrase("repeat-months", count=stride), day=day, times=times)
    if weekdays == "*":
        return Phrase("repeat-daily", count=stride, times=times)
    numbers = dict.fromkeys(int(one[0]) or 7 for cron in crons for one in cron[4].split(","))
    names = ", ".join(Phrase("moment-weekday", weekday=one).plain(language) for one in numbers)
    if nth := re.search(r"L|(?<=#)\d", weekdays):
        return Phrase(
            "repeat-nth",
            months=Phrase("repeat-months", count=stride),
            nth=f"n{nth[0]}",
            days=names,
            times=times,
        )
    if list(numbers) == [1, 2, 3, 4, 5] and stride == 1:
        return Phrase("repeat-weekdays", times=times)
    return Phrase("repeat-weekly", count=stride, days=names, times=times)


def _day(local: datetime) -> Phrase:
    weekday, month = (
        Phrase("moment-weekday", weekday=local.isoweekday()),
        Phrase("moment-month", month=local.month),
    )
    return Phrase("moment-day", weekday=weekday, day=local.day, month=month, year=str(local.year))


def _clock(local: datetime) -> str:
    return f"{local:%H:%M:%S}" if local.second else f"{local:%H:%M}"
