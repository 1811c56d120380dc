"""Opens the database, brings its schema up to date, and hands out transactions."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import URL
from sqlalchemy.exc import ArgumentError, DatabaseError

from core.store import Records, StoreUnavailable
from core.texts import Refusal
from storage.engines import async_engine, blocking_engine, with_driver
from storage.link import Backend, Link
from storage.privacy.guards import Erased, GuardedInbox, GuardedJobs, GuardedMessages, GuardedVectors
from storage.privacy.personal import SqlPersonalData
from storage.privacy.scrubbing import erasure_count, note_scrubbed, scrub_files, scrubbed_count
from storage.repositories.approvals import SqlApprovals
from storage.repositories.base import Repository
from storage.repositories.code import SqlCodeRuns
from storage.repositories.delegation import SqlDelegations
from storage.repositories.delivery import SqlChats, SqlOutbox
from storage.repositories.documents import SqlDocuments
from storage.repositories.heartbeat import SqlHeartbeats
from storage.repositories.meetings import SqlMeetings
from storage.repositories.memory import SqlMemories
from storage.repositories.notes import SqlNotes
from storage.repositories.organizer import SqlOrganizer
from storage.repositories.people import SqlPeople, SqlPreferences
from storage.repositories.proposals import SqlComments, SqlProposals
from storage.repositories.schedules import SqlSchedules
from storage.repositories.stored_commands import SqlStoredCommands
from storage.repositories.team import SqlMembers, SqlShares
from storage.repositories.usage import SqlUsage
from storage.repositories.web import SqlWeb
from storage.sqlite.backend import Sqlite
from storage.upgrading import is_current, migration_config, upgrade

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncEngine

__all__ = ["Database", "blocking_engine", "migration_config", "open_database"]

log = logging.getLogger(__name__)
T = TypeVar("T")

_REPOSITORIES: dict[str, type[Repository]] = {
    "inbox": GuardedInbox,
    "outbox": SqlOutbox,
    "people": SqlPeople,
    "preferences": SqlPreferences,
    "messages": GuardedMessages,
    "documents": SqlDocuments,
    "proposals": SqlProposals,
    "comments": SqlComments,
    "schedules": SqlSchedules,
    "notes": SqlNotes,
    "jobs": GuardedJobs,
    "vectors": GuardedVectors,
    "shares": SqlShares,
    "members": SqlMembers,
    "approvals": SqlApprovals,
    "chats": SqlChats,
    "personal": SqlPersonalData,
    "commands": SqlStoredCommands,
    "web": SqlWeb,
    "memory": SqlMemories,
    "organizer": SqlOrganizer,
    "code": SqlCodeRuns,
    "meetings": SqlMeetings,
    "usage": SqlUsage,
    "heartbeat": SqlHeartbeats,
    "delegation": SqlDelegations,
}


class _Records(Records):
    """Makes each repository when it is first asked for: a transaction needs two or three."""

    def __init__(self, link: Link) -> None:
        vars(self)["_link"] = link

    def __getattr__(self, name: str) -> Repository:
        if name not in _REPOSITORIES:
            raise AttributeError(name)
        repository = vars(self)[name] = _REPOSITORIES[name](vars(self)["_link"])
        return repository


class Database:
    def __init__(self, url: str, checkpoints: Path | None = None) -> None:
        self._backend = _backend(with_driver(url, "sqlite"))
        self._checkpoints = checkpoints
        self._reading = nullcontext(_Records(self._backend.reader))

    @cached_property
    def engine(self) -> "AsyncEngine":
        """For tests to look at the tables. It has its own connections, outside the writers' lock."""
        return async_engine(self._backend.url, pool_size=2, max_overflow=3, pool_pre_ping=True)

    def reading(self) -> AbstractAsyncContextManager[Records]:
        return self._reading

    @asynccontextmanager
    async def writing(self, *, own_rows: bool = False) -> AsyncIterator[Records]:
        with suppress(Erased):
            async with self._backend.transaction(shared=own_rows) as link:
                yield _Records(link)

    async def look(self, read: Callable[..., T], *arguments: Any) -> T:
        """Calls `read` with a blocking connection and the arguments. It must change nothing."""
        return await self._backend.reader.run_sync(read, *arguments)

    async def scrub(self) -> None:
        """Does nothing unless an erasure has been committed since it last succeeded."""
        reader = self._backend.reader
        async with self._backend.paused():
            if (count := await erasure_count(reader)) == await scrubbed_count(reader):
                return
            await scrub_files(reader, self._backend.url, self._checkpoints)
        async with self._backend.transaction() as link:
            await note_scrubbed(link, count)

    async def migrate(self) -> None:
        if not await self.look(is_current):
            async with self._backend.transaction(patient=True) as link:
                await link.run_sync(upgrade)

    async def close(self) -> None:
        if "engine" in vars(self):
            await self.engine.dispose()
        await self._backend.close()


@asynccontextmanager
async def open_database(url: str, checkpoints: Path | None = None) -> AsyncIterator[Database]:
    """Given the checkpoints' file, it scrubs that too, and completes a scrub that was cut off."""
    try:
        database = Database(url, checkpoints)
    except (ArgumentError, ImportError) as error:
        raise Refusal("console-database", cause=str(error)) from error
    try:
        try:
            await database.migrate()
        except (StoreUnavailable, DatabaseError) as error:
            raise Refusal("console-database", cause=str(getattr(error, "orig", error))) from error
        try:
            if checkpoints:
                await database.scrub()
        except StoreUnavailable as error:
            log.warning("Erased data is still in the database's free space: %s", error)
        yield database
    finally:
        await database.close()


def _backend(url: URL) -> Backend:
    if url.get_backend_name() == "sqlite":
        return Sqlite(url)
    from storage.postgres import Postgres  # its driver is an extra

    return Postgres(url)
