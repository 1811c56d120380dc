"""How a meeting and its times are written."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from core.jobs.views import duration
from core.meetings.records import Meeting, Source
from core.texts import Phrase
from core.times import local_time
from core.zones import zone_title

OFFERS = {
    "now": "button-meeting-now",
    "catchup": "button-meeting-catchup",
    "minutes": "button-meeting-minutes",
}


@dataclass(frozen=True)
class Timing:
    meeting: Meeting
    zone: str

    def at(self, seconds: float) -> str:
        """By the clock for a live call. A transcript knows only the time from its beginning."""
        if self.meeting.source is Source.TRANSCRIPT:
            return str(timedelta(seconds=int(seconds)))
        return f"{(self.meeting.tied + timedelta(seconds=seconds)).astimezone(ZoneInfo(self.zone)):%H:%M:%S}"

    def span(self, start: float, end: float) -> str:
        return f"{self.at(start)}–{self.at(end)}"

    @property
    def began(self) -> str:
        return self._dated(self.meeting.began or self.meeting.tied)

    @property
    def deletion(self) -> Phrase:
        return Phrase("meeting-deleted-at", at=self._dated(self.meeting.expires))

    def _dated(self, moment: datetime) -> str:
        return f"{local_time(moment, self.zone)} ({zone_title(self.zone)})"


def offers(meeting: Meeting, *names: str) -> list[tuple[str, str]]:
    return [(OFFERS[name], f"/meeting {name} {meeting.label}") for name in names]


def ago(seconds: float) -> Phrase:
    time = Phrase("meeting-seconds", seconds=max(int(seconds), 0)) if seconds < 120 else duration(seconds)
    return Phrase("meeting-ago", time=time)


def period(kept: timedelta) -> Phrase:
    days, rest = divmod(kept, timedelta(days=1))
    return duration(kept.total_seconds()) if rest else Phrase("meeting-days", days=days)
