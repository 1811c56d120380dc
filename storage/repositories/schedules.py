"""Digest schedules."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import ColumnElement, delete, select, update

from core.digests.records import Schedule
from core.events import Conversation
from storage.repositories.base import Repository, from_row
from storage.tables import schedules


class SqlSchedules(Repository):
    async def get(self, conversation: Conversation, person: str = "") -> Schedule | None:
        return next(iter(await self._find(_one(conversation, person))), None)

    async def set(self, schedule: Schedule) -> None:
        to = schedule.conversation
        await self._upsert(schedules, **asdict(schedule) | {"conversation": to.key, "platform": to.platform})

    async def remove(self, conversation: Conversation, person: str = "") -> bool:
        return await self._changed(delete(schedules).where(_one(conversation, person)))

    async def personal(self, platform: str) -> list[Schedule]:
        return await self._find((schedules.c.platform == platform) & (schedules.c.person != ""))

    async def due(self, now: datetime, platforms: Collection[str]) -> list[Schedule]:
        return await self._find((schedules.c.due <= now) & schedules.c.platform.in_(list(platforms)))

    async def claim(self, schedule: Schedule, next_due: datetime) -> bool:
        unclaimed = _one(schedule.conversation, schedule.person) & (schedules.c.due == schedule.due)
        return await self._changed(update(schedules).where(unclaimed).values(due=next_due))

    async def _find(self, condition: ColumnElement[bool]) -> list[Schedule]:
        rows = await self._rows(select(schedules).where(condition))
        return [from_row(Schedule, row, conversation=Conversation.from_key(row.conversation)) for row in rows]


def _one(conversation: Conversation, person: str) -> ColumnElement[bool]:
    return (schedules.c.conversation == conversation.key) & (schedules.c.person == person)
