"""Digest schedules. The clock only wakes us; these rows say what is due."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from core.events import Conversation


@dataclass(frozen=True)
class Schedule:
    conversation: Conversation
    cron: str
    zone: str
    language: str
    due: datetime
    channel: str = ""  # see Address
    person: str = ""  # the key of the one who gets it in private; empty for the conversation's own


class Schedules(Protocol):
    async def get(self, conversation: Conversation, person: str = "") -> Schedule | None: ...

    async def set(self, schedule: Schedule) -> None: ...

    async def remove(self, conversation: Conversation, person: str = "") -> bool: ...

    async def personal(self, platform: str) -> list[Schedule]: ...

    async def due(self, now: datetime, platforms: Collection[str]) -> list[Schedule]: ...

    async def claim(self, schedule: Schedule, next_due: datetime) -> bool:
        """Moves the schedule on. True for exactly one of those who try it for the same run."""
