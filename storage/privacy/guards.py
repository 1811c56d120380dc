"""Keeps work that began before an erasure from writing its results after it.

The erasure may come from another process, so the tables have the last word. Each guard looks after it has
written: by then it holds a lock that an erasure waits for.
"""

from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache
from typing import TypeVar

from sqlalchemy import bindparam, delete, select, update

from core.conversation.records import History
from core.events import Conversation, Event
from core.interruption import Interrupted
from core.jobs.records import Job
from core.memory.records import State
from storage.prepared import Prepared, given
from storage.privacy.erasure import ERASED
from storage.privacy.scrubbing import erasure_count
from storage.repositories.delivery import FINISHED, SqlInbox
from storage.repositories.jobs import SqlJobs
from storage.repositories.messages import SqlMessages
from storage.repositories.vectors import SqlVectors
from storage.tables import documents, inbox, jobs, vectors
from storage.tables.memory import facts

T = TypeVar("T")

# A summary is stored by the task that read its messages.
_erasures_when_read: ContextVar[int | None] = ContextVar("erasures_when_read", default=None)


class Erased(Exception):
    """Undoes the transaction, and goes no further: there is nobody left to tell."""


@cache
def _updating(*columns: str) -> Prepared:
    unfinished = (inbox.c.state != ERASED) & (inbox.c.state != FINISHED)
    return Prepared(
        update(inbox).where(inbox.c.number == bindparam("entry"), unfinished).values(given(*columns))
    )


class GuardedInbox(SqlInbox):
    """Every turn ends by updating its entry, in the transaction that has its changes and replies.

    So this also stops a worker that was given up for dead from ending a turn that another has ended.
    """

    async def join(self, first: int, piece: int, whole: Event) -> bool:
        """The rest of an erased message goes too, but not the other people's events that came with it."""
        if await super().join(first, piece, whole):
            return True
        if is_erased := await self._rows(
            select(inbox.c.number).where(inbox.c.number == first, inbox.c.state == ERASED)
        ):
            await self._update(piece, state=ERASED, event=None, conversation="", message="", digest="")
        return bool(is_erased)

    async def _update(self, number: int, **values: object) -> None:
        if await self._connection.run(_updating(*values), entry=number, **values):
            return
        if await self._rows(select(inbox.c.number).where(inbox.c.number == number)):
            raise Erased


class GuardedJobs(SqlJobs):
    """Only an erasure removes the row of a job that runs. Its step is interrupted, and its task ends."""

    async def state(self, job: Job, kind: type[T]) -> T:
        if await self._is_erased(job.id):
            raise Interrupted
        return await super().state(job, kind)

    async def note_progress(self, job: Job, state: object) -> None:
        await super().note_progress(job, state)
        if await self._is_erased(job.id):
            raise Interrupted

    async def finish(self, job: Job) -> None:
        await self.note_stopped(job)
        if await self._is_erased(job.id):
            raise Erased
        await super().finish(job)

    async def _is_erased(self, job: int) -> bool:
        is_there = await self._rows(select(jobs.c.id).where(jobs.c.id == job))
        return not is_there and await erasure_count(self._connection) > 0


class GuardedMessages(SqlMessages):
    async def history(self, conversation: Conversation) -> History:
        _erasures_when_read.set(await erasure_count(self._connection))
        return await super().history(conversation)

    async def history_before(self, message: int) -> History:
        _erasures_when_read.set(await erasure_count(self._connection))
        return await super().history_before(message)

    async def history_through(self, message: int) -> History:
        _erasures_when_read.set(await erasure_count(self._connection))
        return await super().history_through(message)

    async def summarize(self, through: int, summary: str) -> None:
        await super().summarize(through, summary)
        if _erasures_when_read.get() not in (None, await erasure_count(self._connection)):
            raise Erased


class GuardedVectors(SqlVectors):
    async def add(self, scope: str, model: str, made: Mapping[str, bytes]) -> None:
        await super().add(scope, model, made)
        kind, _, number = scope.partition(":")
        if kind == "memory":
            await self._drop_forgotten(scope, made)
        if kind != "document" or not await erasure_count(self._connection):
            return
        if not await self._rows(select(documents.c.id).where(documents.c.id == int(number))):
            raise Erased

    async def _drop_forgotten(self, scope: str, made: Mapping[str, bytes]) -> None:
        kept = select(facts.c.id).where(
            facts.c.id.in_(list(map(int, made))), facts.c.state != State.FORGOTTEN
        )
        if gone := made.keys() - {str(row.id) for row in await self._rows(kept)}:
            await self._changed(delete(vectors).where(vectors.c.scope == scope, vectors.c.digest.in_(gone)))
