"""What a calendar holds for a stretch of time. It comes back from a child process, so it is plain data."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from core.texts import Phrase

_DAYS = {"en": "%a %F", "ru": "%d.%m.%Y"}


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
        return self.line("en")

    def line(self, language: str) -> str:
        def span(form: str) -> str:
            return Phrase("calendar-span", first=f"{self.start:{form}}", last=f"{last:{form}}").plain(
                language
            )

        day, last = _DAYS[language], self.end - timedelta(days=1) if self.all_day else self.end
        if self.all_day:
            days = span(day) if last > self.start else f"{self.start:{day}}"
            when = Phrase("calendar-all-day", days=days).plain(language)
        elif last.date() != self.start.date():
            when = span(f"{day} %H:%M")
        else:
            when = f"{self.start:{day} %H:%M}" + (f"–{last:%H:%M}" if last > self.start else "")
        remarks = (
            Phrase("calendar-tentative").plain(language) if self.tentative else "",
            Phrase("calendar-unknown-zone", zone=self.unknown_zone).plain(language)
            if self.unknown_zone
            else "",
            self.place,
            self.notes,
        )
        return "; ".join(filter(None, (f"{when} {self.title}", *remarks)))


@dataclass(frozen=True)
class Agenda:
    events: list[Event]
    unread: list[str]  # the titles of the events whose times could not be worked out
