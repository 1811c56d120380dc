"""Loads the plugins."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bots.settings import Settings
from core.services import Services
from core.texts import Phrase


@asynccontextmanager
async def plugins_loaded(
    settings: Settings, services: Services, say: Callable[[Phrase], None]
) -> AsyncIterator[None]:
    """In every process, before any work is taken up."""
    yield


@asynccontextmanager
async def hooks_served(
    settings: Settings, services: Services, say: Callable[[Phrase], None]
) -> AsyncIterator[None]:
    """In the leader alone."""
    yield
