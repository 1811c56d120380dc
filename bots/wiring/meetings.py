"""Builds the meeting room. Its endpoint for captions is served by `bots.serving.captions`."""

from datetime import timedelta

from bots.settings import Settings
from core.meetings.service import MeetingRoom


def meetings_for(settings: Settings) -> MeetingRoom:
    return MeetingRoom(timedelta(hours=settings.captions_hours), _extension)


def _extension() -> bytes:
    from adapters.captions.packing import extension_zip

    return extension_zip()
