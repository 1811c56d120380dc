"""Builds it from the settings."""

from bots.settings import Settings
from core.heartbeat.service import Pulse


def pulse_for(settings: Settings) -> Pulse:
    return Pulse()
