"""What a calendar holds for a stretch of time. It comes back from a child process, so it is plain data."""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass(frozen=True, order=True)
class Event:
    start: datetime
    end: datetime
    title: str
    uid: str
    all_day: bool
    place: str
    notes: str
    tentative: bool
    unknown_zone: str  # the zone that it names, if that had to be taken for the owner's

    def __str__(self) -> str:
        last = self.end - timedelta(days=1) if self.all_day else self.end
        if self.all_day:
            when = f"{self.start:%a %F}" + (f" to {last:%a %F}" if last > self.start else "") + " all day"
        elif last.date() != self.start.date():
            when = f"{self.start:%a %F %H:%M} to {last:%a %F %H:%M}"
        else:
            when = f"{self.start:%a %F %H:%M}" + (f"–{last:%H:%M}" if last > self.start else "")
        remarks = (
            "tentative" if self.tentative else "",
            f"time zone {self.unknown_zone} unknown, so the time may be wrong" if self.unknown_zone else "",
            self.place,
            self.notes,
        )
        return "; ".join(filter(None, (f"{when} {self.title}", *remarks)))


@dataclass(frozen=True)
class Agenda:
    events: list[Event]
    unread: list[str]  # the titles of the events whose times could not be worked out
