"""Turns "every second Tuesday at 10" into rules of `core.recurrence`."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import product

from core.organizer.records import Option
from core.organizer.when.days import dates_of
from core.organizer.when.hours import offsets
from core.organizer.when.phrase import LAST, Every, When
from core.recurrence import dates_in_month, interval_from, next_run, thinned
from core.texts import Refusal

_AS = {"fortnight": (2, "week"), "quarter": (3, "month"), "hour": (60, "minute")}
_MOST = {"minute": 60 * 999, "day": 366, "week": 99, "month": 99, "year": 1}
MOST_CLOCKS = 6


def repeating(when: When, now: datetime, zone: str, russian: bool) -> list[Option]:
    assert when.every
    factor, unit = _AS.get(when.every.unit, (1, when.every.unit))
    stride = when.every.stride * factor
    if not 1 <= stride <= _MOST.get(unit, 0) or len(when.clocks or ()) > MOST_CLOCKS:
        raise Refusal("when-bad-repeat")
    if unit == "minute":
        if when.said - {"every", "zone"}:
            raise Refusal("when-bad-repeat")
        rule = interval_from(now, stride)
        return [Option(next_run(rule, zone, now), zone, rule)]
    if unit == "week" and when.nth:  # "every third Friday": of the month, or in every three weeks
        readings = replace(when, nth=None), replace(when, every=Every(1, "month"))
        return [option for one in readings for option in repeating(one, now, zone, russian)]
    if unit == "day" and when.weekdays and len(when.weekdays) > 1 and stride == 1:
        unit = "week"
    clocks = [offsets(when, clock, russian=russian) for clock in when.clocks or [None]]
    return [
        _option(when, stride, unit, sorted(set(times)), start, now, zone)
        for start in _starts(when, unit, now)
        for times in product(*clocks)
    ]


def _starts(when: When, unit: str, now: datetime) -> list[date | None]:
    """The dates that the repetition may have been told to start from."""
    named = When(span=when.span, ahead=when.ahead, dates=when.dates if unit in ("day", "week") else None)
    if unit == "day" and when.weekdays:  # "every day starting Monday"
        named = replace(named, weekdays=when.weekdays, which=when.which)
    if when.week is not None or when.month is not None or (when.span and when.span.seconds):
        raise Refusal("when-bad-repeat")
    if (
        unit in ("month", "year")
        and when.dates
        and (when.dates[1:] or (unit == "month" and when.dates[0].month))
    ):
        named = When(dates=when.dates)
    return [*dates_of(named, now, lambda day: day >= now.date())] if named.said else [None]


def _option(
    when: When, stride: int, unit: str, times: list[timedelta], start: date | None, now: datetime, zone: str
) -> Option:
    day = start or now.date()
    if any(one >= timedelta(1) for one in times) and when.weekdays:  # midnight ends the day named
        if len(times) > 1 or when.nth:
            raise Refusal("when-bad-repeat")
        when = replace(when, weekdays=tuple(sorted((one + 1) % 7 for one in when.weekdays)))
    fields = _fields(when, unit, day, is_start=bool(start))
    rule = ";".join(
        f"{one.seconds // 60 % 60} {one.seconds // 3600} {days}" for one in times for days in fields
    )
    after = max(now, datetime.combine(day, time(), now.tzinfo) - timedelta(seconds=1))
    if stride > 1:
        is_named = start or when.weekdays or when.dates
        first = next_run(rule, zone, after).astimezone(now.tzinfo).date() if is_named else day
        rule = thinned(rule, stride, unit[0], first)
    return Option(next_run(rule, zone, after), zone, rule)


def _fields(when: When, unit: str, day: date, *, is_start: bool) -> list[str]:
    """Cron's fields after the hour. What is not said is as on `day`."""
    weekdays = [(one + 1) % 7 for one in when.weekdays or [day.weekday()]]
    if unit == "week":
        return [f"* * {','.join(map(str, weekdays))}"]
    if unit == "month" and when.nth and when.nth <= 5:
        return [f"* * {one}{'L' if when.nth == LAST else f'#{when.nth}'}" for one in weekdays]
    if unit == "day" and (is_start or not when.weekdays):
        return ["* * *"]
    if when.weekdays:
        raise Refusal("when-bad-repeat")
    named = when.dates[0] if when.dates and not (is_start and when.dates[0].month) else None
    if named:
        dates_of(When(dates=(named,)), datetime.combine(day, time()), lambda _: True)  # refuses 31 June
    number, month = (named.day, named.month or day.month) if named else (day.day, day.month)
    if unit == "month":
        return dates_in_month(31 if number == LAST else number)
    return [f"{'L' if number == LAST or (number, month) == (29, 2) else number} {month} *"]
