"""A plain answer to "which do you mean?": a number, "the second", "pm", "вечером", "3 April"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from core.organizer.records import Option
from core.organizer.when import words as w
from core.organizer.when.finding import whole_time
from core.organizer.when.hours import offsets
from core.organizer.when.phrase import Day, When
from core.organizer.when.resolving import resolve
from core.recurrence import next_run

_POLITE = re.compile(r"^(?:давай|лучше|make it),? |,? (?:please|пожалуйста)$")
_PLACE = re.compile(rf"(?:the |option |вариант )?(?:([1-9])|({w.ORDINAL}))(?: one| option| вариант)?")
_EARLIER = re.compile(r"(?:the )?(?:this|earlier|former|nearest|coming)(?: one)?|эт(?:от|у|а)|ближайш\w+")
_LATER = re.compile(r"(?:the )?(?:next|later|latter|last)(?: one)?|следующ\w+|последн\w+")


def answered(words: str, options: Sequence[Option], now: datetime, zone: str) -> list[Option] | None:
    """The options that remain, or those of another time. None if the words are no answer."""
    text = " ".join(w.folded(words).split()).strip(".!) ")
    text = _POLITE.sub("", text)
    if options and (place := _PLACE.fullmatch(text)):
        number = int(place[1]) if place[1] else w.place_in(w.ORDINALS, place[2]) + 1
        if number <= len(options):
            return [options[number - 1]]
    if options and (_EARLIER.fullmatch(text) or _LATER.fullmatch(text)):
        day = _local(options[0 if _EARLIER.fullmatch(text) else -1]).date()
        same = [one for one in options if _local(one).date() == day]
        return same if len(same) < len(options) else [options[0 if _EARLIER.fullmatch(text) else -1]]
    if month := re.fullmatch(rf"(?:in |в )?({w.MONTH})", text):
        return [one for one in options if _local(one).month == w.place_in(w.MONTHS, month[1]) + 1] or None
    half = {"am": "morning", "pm": "evening", "дня": "afternoon"}.get(text.replace(".", ""))
    if not (when := When(part=half) if half else whole_time(text)):
        return None
    russian = not text.isascii()
    if fitting := [one for one in options if _fits(when, one, now, russian)]:
        return fitting
    if (
        options
        and not when.has_day
        and len({_local(one).date() for one in options}) == 1
        and not options[0].rule
    ):
        day = _local(options[0])
        when = replace(when, dates=(Day(day.day, day.month, day.year),))
    elif options and options[0].rule and not when.has_day and when.clocks:
        return _at_another_hour(options[0], when, now, russian)
    return resolve([when], now, zone, russian=russian)


def _local(option: Option) -> datetime:
    return option.due.astimezone(ZoneInfo(option.zone))


def _fits(when: When, option: Option, now: datetime, russian: bool) -> bool:
    at, today = _local(option), now.astimezone(ZoneInfo(option.zone)).date()
    weeks = (at.date() - (today - timedelta(today.weekday()))).days // 7
    if when.clocks:
        times = offsets(when, when.clocks[0], russian=russian, both=True)
        is_hour = at.hour * 3600 + at.minute * 60 in [one.seconds for one in times]
    else:
        is_hour = not when.part or (at.hour < 12) == (
            when.part == "morning" or (when.part == "night" and at.hour < 6)
        )
    return (
        is_hour
        and not when.said & {"span", "every", "zone", "nth", "month"}
        and when.ahead in (None, (at.date() - today).days)
        and when.week in (None, weeks)
        and when.which in (None, "next" if weeks else "this")
        and (not when.weekdays or at.weekday() in when.weekdays)
        and any(
            one.day == at.day and one.month in (None, at.month) and one.year in (None, at.year)
            for one in when.dates or [Day(at.day)]
        )
    )


def _at_another_hour(option: Option, when: When, now: datetime, russian: bool) -> list[Option]:
    """The same days, so that an answer does not end the repetition."""
    assert when.clocks
    days = dict.fromkeys(rule.split(" ", 2)[-1] for rule in option.rule.split(";"))
    after = max(now, _local(option).replace(hour=0, minute=0).astimezone(UTC) - timedelta(seconds=1))
    rules = [
        ";".join(f"{one.seconds // 60 % 60} {one.seconds // 3600} {day}" for day in days)
        for one in offsets(when, when.clocks[0], russian=russian)
    ]
    return [Option(next_run(rule, option.zone, after), option.zone, rule) for rule in rules]
