"""What a phrase says about time, before anyone looks at a calendar."""

from dataclasses import dataclass, fields, replace
from typing import NamedTuple

LAST = -1


class Span(NamedTuple):
    months: int = 0
    days: int = 0
    seconds: int = 0
    workdays: int = 0


class Day(NamedTuple):
    day: int  # or LAST
    month: int | None = None
    year: int | None = None


class Clock(NamedTuple):
    hour: int
    minute: int | None = None  # None for a bare hour
    exact: bool = False  # it cannot be the other half of the day
    back: int = 0  # minutes before it, as in "a quarter to nine"


class Every(NamedTuple):
    stride: int
    unit: str


@dataclass(frozen=True)
class When:
    span: Span | None = None
    ahead: int | None = None  # days: 0 is today
    weekdays: tuple[int, ...] | None = None  # 0 is Monday
    which: str | None = None  # "this" or "next", of a weekday
    nth: int | None = None  # of a weekday in its month, or LAST
    week: int | None = None  # 0 is this one
    month: int | None = None  # likewise
    dates: tuple[Day, ...] | None = None  # several where the figures can be read in several ways
    clocks: tuple[Clock, ...] | None = None
    or_clock: Clock | None = None  # the date "10.05" may be this
    part: str | None = None  # of the day
    every: Every | None = None
    zone: str | None = None

    @property
    def said(self) -> set[str]:
        return {field.name for field in fields(self) if getattr(self, field.name) is not None}

    @property
    def has_hour(self) -> bool:
        return bool(self.clocks or self.part or (self.span and self.span.seconds))

    @property
    def has_day(self) -> bool:
        return bool(self.said - {"clocks", "part", "zone"})

    def joined(self, other: "When") -> "When | None":
        """None if both speak of the same thing."""
        if self.every and other.every == Every(1, "week") and self.every.unit in ("week", "fortnight"):
            other = replace(other, every=None)  # "every 2 weeks on Tuesdays"
        if self.said & other.said:
            return None
        return replace(self, **{name: getattr(other, name) for name in other.said})
