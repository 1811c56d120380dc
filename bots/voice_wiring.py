"""Builds it from the settings."""

from bots.settings import Settings
from core.voice.port import Transcriber


def transcriber_for(settings: Settings) -> Transcriber | None:
    return None
