"""Unfinished jobs."""

from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from sqlalchemy import ColumnElement, delete, insert, select, update

from core.events import Address, Person
from core.jobs.records import Job
from storage.repositories.base import Repository, from_json, from_row, to_json
from storage.tables import jobs

T = TypeVar("T")


class SqlJobs(Repository):
    async def add(self, job: Job, state: object) -> Job:
        values = to_json(job) | {"platform": job.address.conversation.platform, "state": to_json(state)}
        del values["id"]
        [row] = await self._rows(insert(jobs).values(values).returning(jobs.c.id))
        return replace(job, id=row.id)

    async def get(self, job: int) -> Job | None:
        return next(iter(await self._find(jobs.c.id == job)), None)

    async def unfinished(self, platforms: Collection[str]) -> list[Job]:
        return await self._find(jobs.c.platform.in_(list(platforms)))

    async def state(self, job: Job, kind: type[T]) -> T:
        return from_json(kind, await self._connection.scalar(select(jobs.c.state).where(jobs.c.id == job.id)))

    async def note_progress(self, job: Job, state: object) -> None:
        await self._update(job, done=job.done, seconds=job.seconds, state=to_json(state))

    async def note_preview(self, job: Job) -> None:
        await self._update(job, preview=job.preview)

    async def note_stopped(self, job: Job) -> None:
        await self._update(job, stopped=True)

    async def finish(self, job: Job) -> None:
        await self._changed(delete(jobs).where(jobs.c.id == job.id))

    async def _find(self, condition: ColumnElement[bool]) -> list[Job]:
        return [
            from_row(Job, row, address=from_json(Address, row.address), person=from_json(Person, row.person))
            for row in await self._rows(select(jobs).where(condition).order_by(jobs.c.id))
        ]

    async def _update(self, job: Job, **values: object) -> None:
        await self._changed(update(jobs).where(jobs.c.id == job.id).values(values))
