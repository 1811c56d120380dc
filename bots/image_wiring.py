"""Builds it from the settings."""

from bots.settings import Settings
from core.images.service import Studio


def studio_for(settings: Settings) -> Studio:
    return Studio()
