"""Which dates a phrase may mean."""

from calendar import monthrange
from collections.abc import Callable
from datetime import date, datetime, timedelta

from core.organizer.when.phrase import LAST, Day, Span, When
from core.texts import Refusal

NIGHT_ENDS = 4  # until this hour, "tomorrow" may mean the day that has just begun
FURTHEST_YEARS = 100

IsAhead = Callable[[date], bool]


def dates_of(when: When, now: datetime, is_ahead: IsAhead) -> list[date]:
    """`is_ahead` says whether the hour meant is still to come on a date."""
    today = now.date()
    if when.dates and (when.span or when.ahead is not None or when.week is not None):
        raise Refusal("when-contradicts")
    if when.dates:
        found = [one for day in when.dates if (one := _dated(day, when.month, today, is_ahead))]
        if not found:
            raise Refusal("when-no-such-date")
    elif when.ahead is not None:
        if when.span:
            raise Refusal("when-contradicts")
        steps = [when.ahead - 1, when.ahead] if when.ahead > 0 and now.hour < NIGHT_ENDS else [when.ahead]
        found = [today + timedelta(step) for step in steps]
    elif when.weekdays:
        return _weekday(when, today, is_ahead)
    elif when.span:
        return [shifted(today, when.span)]
    elif when.week is not None or when.month is not None:
        raise Refusal("when-which-day")
    else:
        return [today if is_ahead(today) else today + timedelta(1)]
    if not (found := [one for one in found if not when.weekdays or one.weekday() in when.weekdays]):
        raise Refusal("when-contradicts")
    return found


def shifted(day: date, span: Span) -> date:
    if span.months / 12 + (span.days + span.workdays * 1.4 + span.seconds / 86400) / 365 > FURTHEST_YEARS:
        raise Refusal("when-too-far", years=FURTHEST_YEARS)
    year, month = _month_after(day, span.months)
    day = date(year, month, min(day.day, monthrange(year, month)[1])) + timedelta(span.days)
    for _ in range(span.workdays):
        day += timedelta({4: 3, 5: 2}.get(day.weekday(), 1))
    return day


def _month_after(day: date, months: int) -> tuple[int, int]:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return year, month + 1


def _dated(day: Day, months_on: int | None, today: date, is_ahead: IsAhead) -> date | None:
    """The first such date to come, or the past one if no other can be meant."""
    if day.year is not None and abs(day.year - today.year) > FURTHEST_YEARS:
        raise Refusal("when-too-far", years=FURTHEST_YEARS)
    if day.month is not None:
        months = [
            (year, day.month) for year in ([day.year] if day.year else range(today.year, today.year + 9))
        ]
    else:
        months = [_month_after(today, step) for step in (range(4) if months_on is None else [months_on])]
    found = [
        date(year, month, monthrange(year, month)[1] if day.day == LAST else day.day)
        for year, month in months
        if 1 <= month <= 12 and (day.day == LAST or 1 <= day.day <= monthrange(year, month)[1])
    ]
    if today in found and day.month:  # an hour that has just passed is a slip, not a plan for next year
        return today
    return next(filter(is_ahead, found), found[0] if found else None)


def _weekday(when: When, today: date, is_ahead: IsAhead) -> list[date]:
    assert when.weekdays
    if len(when.weekdays) > 1:
        raise Refusal("when-several")
    [weekday] = when.weekdays
    if when.nth:
        found = [one for step in range(6) for one in _nth(*_month_after(today, step), weekday, when.nth)]
        if not (found := list(filter(is_ahead, found))):
            raise Refusal("when-no-such-date")
        return found[:1]
    if when.month is not None or (
        when.span and (when.span.months or when.span.days % 7 or when.span.workdays)
    ):
        raise Refusal("when-which-day")
    this_week, week = today + timedelta(weekday - today.weekday()), timedelta(7)
    if when.span or when.week is not None:
        return [this_week + week * (when.span.days // 7 if when.span else when.week or 0)]
    if this_week == today and when.which == "this":
        return [today]
    if this_week < today or (this_week == today and (when.which or not is_ahead(today))):
        return [this_week + week]
    return [this_week, this_week + week] if when.which == "next" or this_week == today else [this_week]


def _nth(year: int, month: int, weekday: int, nth: int) -> list[date]:
    days = [date(year, month, day + 1) for day in range(monthrange(year, month)[1])]
    days = [day for day in days if day.weekday() == weekday]
    return days[-1:] if nth == LAST else days[nth - 1 : nth]
