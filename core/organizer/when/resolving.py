"""The moments that a phrase may mean: one if it is clear, several if the person must be asked."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from core.organizer.moments import moment
from core.organizer.records import Option
from core.organizer.when.days import dates_of, shifted
from core.organizer.when.hours import offsets
from core.organizer.when.phrase import When
from core.organizer.when.pieces import as_clock
from core.organizer.when.repeats import repeating
from core.texts import Refusal

MOST_OPTIONS = 8
DAY_END = timedelta(hours=23, minutes=59, seconds=59)


def resolve(
    whens: Iterable[When], now: datetime, zone: str, *, russian: bool, deadline: bool = False
) -> list[Option]:
    """For a `deadline`, a day without an hour means its end. Empty if the hour must be asked for."""
    options = [one for when in whens for one in _options(when, now, when.zone or zone, russian, deadline)]
    options = sorted(dict.fromkeys(options), key=lambda one: one.due)
    ahead = [one for one in options if one.due > now]
    if options and not ahead:
        raise Refusal("when-past", at=moment(options[-1].due, options[-1].zone))
    if len(ahead) > MOST_OPTIONS:
        raise Refusal("when-several")
    return ahead


def _options(when: When, now: datetime, zone: str, russian: bool, deadline: bool) -> list[Option]:
    local = now.astimezone(ZoneInfo(zone))
    if when.every:
        return repeating(when, local, zone, russian)
    if when.clocks and len(when.clocks) > 1:
        raise Refusal("when-several")
    if when.or_clock and not when.has_hour and not when.weekdays and not deadline:
        readings = replace(when, or_clock=None), as_clock(when)
        return [option for one in readings for option in _options(one, now, zone, russian, deadline)]
    if when.span and (when.span.seconds or (when.said == {"span"} and not deadline)):
        if when.said - {"span", "zone"}:
            raise Refusal("when-contradicts")
        day = shifted(local.date(), when.span)  # days by the calendar, hours by the stopwatch
        start = now if day == local.date() else datetime.combine(day, local.timetz()).astimezone(UTC)
        return [Option(start + timedelta(seconds=when.span.seconds), zone)]
    times = [DAY_END] if deadline and not when.has_hour else _times(when, local, russian)
    return [Option(due, zone) for offset in times for due in _moments(when, offset, local)]


def _times(when: When, local: datetime, russian: bool) -> list[timedelta]:
    clock = when.clocks[0] if when.clocks else None
    times = offsets(when, clock, russian=russian)
    passed = timedelta(hours=local.hour, minutes=local.minute, seconds=local.second)
    if times[-1] > passed or (when.has_day and when.ahead != 0):
        return times
    if not clock:
        if when.ahead == 0 and local.hour < {"morning": 12, "afternoon": 18}.get(when.part or "", 24):
            return []  # the usual hour has passed, but "today" has not
        return times
    # The morning's has passed. If the evening's has not, it may be the one meant.
    both = offsets(when, clock, russian=russian, both=True)
    return both if both[-1] > passed and (not when.has_day or clock.minute is None) else times


def _moments(when: When, offset: timedelta, local: datetime) -> list[datetime]:
    now = local.astimezone(UTC)

    def on(day: date) -> list[datetime]:
        """Two where a clock change repeats the hour; where it skips it, the hours on either side."""
        wall = datetime.combine(day, time(), local.tzinfo) + offset
        return sorted({wall.replace(fold=fold).astimezone(UTC) for fold in (0, 1)})

    if when.ahead == 0 and offset > timedelta(1) and (this_night := on(local.date() - timedelta(1)))[0] > now:
        return this_night  # "tonight at 2", said at 1
    days = dates_of(when, local, lambda day: on(day)[-1] > now)
    if when.weekdays and not when.has_hour and len(days) > 1 and not when.which:
        days = days[1:]  # "on Friday", said on a Friday
    return [due for day in days for due in on(day)]
