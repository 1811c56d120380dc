"""Builds it from the settings."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bots.settings import Settings
from core.meetings.service import MeetingRoom
from core.services import Services
from core.texts import Phrase


def meetings_for(settings: Settings) -> MeetingRoom:
    return MeetingRoom()


@asynccontextmanager
async def captions_served(
    settings: Settings, services: Services, say: Callable[[Phrase], None]
) -> AsyncIterator[None]:
    """In the leader alone."""
    yield
