"""Builds the readers of finished transcripts from the settings."""

from adapters.transcripts import TranscriptSources
from bots.settings import Settings
from core.meetings.transcripts import Transcripts


def transcripts_for(settings: Settings) -> Transcripts:
    return TranscriptSources()
