"""Gives the heartbeat its limits."""

from bots.settings import Settings
from core.heartbeat.service import Pulse


def pulse_for(settings: Settings) -> Pulse:
    return Pulse(
        seconds=settings.heartbeat_seconds,
        budget=settings.heartbeat_budget,
        steps=settings.heartbeat_steps,
        poll_seconds=settings.heartbeat_poll_seconds,
    )
