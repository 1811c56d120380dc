"""A new time for something that has one: what is not said is as it was."""

import re
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from core.organizer.when.phrase import Clock, Day, When

_FROM_NOW = re.compile(r"\b(?:in|after|from|через|спустя)\b", re.IGNORECASE)


def is_delay(when: When, words: str) -> bool:
    """Unlike "in an hour", "by an hour" and "на час" count from the time that was set."""
    return when.said == {"span"} and not _FROM_NOW.search(words)


def readings(when: When, due: datetime, zone: str) -> list[When]:
    """A day alone keeps the hour. An hour alone may be on the day that was set, or the next to come."""
    at = due.astimezone(ZoneInfo(zone))
    if not when.has_day:
        return [when, replace(when, dates=(Day(at.day, at.month, at.year),))]
    if when.has_hour or when.said == {"span"} or when.or_clock:
        return [when]
    return [replace(when, clocks=(Clock(at.hour, at.minute, exact=True),))]
