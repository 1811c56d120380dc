"""Which hours of the day a phrase may mean."""

from datetime import timedelta

from core.organizer.when.days import NIGHT_ENDS
from core.organizer.when.phrase import Clock, When
from core.texts import Refusal

USUAL = {None: 9, "morning": 9, "afternoon": 14, "evening": 19, "tonight": 20, "night": 22}
_WAKING = 7  # the hour from which a deadline's bare figure may be the morning's: "by 5" is not


def offsets(when: When, clock: Clock | None, *, russian: bool, both: bool = False) -> list[timedelta]:
    """From the day's start. With `both`, a morning hour may be the evening's too."""
    if not clock:
        return [timedelta(hours=USUAL[when.part])]
    minute = clock.minute or 0
    if minute > 59 or clock.hour * 60 + minute > 24 * 60:
        raise Refusal("when-no-such-hour")
    hours = _in_part(clock, when) if when.part else _bare(clock, russian, both)
    return [timedelta(hours=hour, minutes=minute - clock.back) for hour in hours]


def in_time_for(deadline: When, part: str | None, *, russian: bool) -> list[Clock]:
    """An hour before the deadline, and the deadline itself, unless the part's usual hour will do."""
    assert deadline.clocks
    earliest = timedelta(hours=_WAKING if part in (None, "morning") else 12)
    times = offsets(deadline, deadline.clocks[0], russian=russian, both=True)
    due = next((one for one in times if one >= earliest), times[-1])
    if not timedelta(hours=NIGHT_ENDS) <= due <= timedelta(hours=USUAL[part]):
        return []
    hour, minute = divmod(due.seconds // 60, 60)
    return [Clock(hour - 1, minute, exact=True), Clock(hour, minute, exact=True)]


def _bare(clock: Clock, russian: bool, both: bool) -> list[int]:
    """People mean their waking hours. Russians who write the minutes use the 24-hour clock."""
    hour, in_full = clock.hour, russian and clock.minute is not None
    if clock.exact or hour in (0, 12) or (in_full and hour > 5):
        return [hour]
    if hour < 5 and not in_full:
        return [hour + 12]
    return [hour, hour + 12] if hour < 9 or both else [hour]


def _in_part(clock: Clock, when: When) -> list[int]:
    hour, part = clock.hour, when.part
    if part == "morning":
        if hour > 12:
            raise Refusal("when-no-such-hour")
        return [hour]
    if part == "afternoon":
        return [hour + 12 if hour < 9 and not clock.exact else hour]
    if hour in (0, 12):
        return [24]
    if hour < 6 and part != "evening":
        # "Friday night at 2" may be either end of Friday.
        return (
            [hour + 24]
            if when.ahead == 0
            else [hour, hour + 24]
            if when.has_day and not when.every
            else [hour]
        )
    return [hour + 12 if hour < 12 else hour]
