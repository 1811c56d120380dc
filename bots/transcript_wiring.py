"""Builds it from the settings."""

from bots.settings import Settings
from core.meetings.transcripts import Transcripts


def transcripts_for(settings: Settings) -> Transcripts | None:
    return None
