"""Opens the database, brings its schema up to date, and hands out transactions."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from core.store import Records, StoreUnavailable
from core.texts import Refusal
from storage.approvals import SqlApprovals
from storage.delivery import SqlChats, SqlOutbox
from storage.documents import SqlDocuments
from storage.notes import SqlNotes
from storage.people import SqlPeople, SqlPreferences
from storage.privacy.guards import Erased, GuardedInbox, GuardedJobs, GuardedMessages, GuardedVectors
from storage.privacy.personal import SqlPersonalData
from storage.privacy.scrubbing import erasure_count, note_scrubbed, scrub_files, scrubbed_count
from storage.proposals import SqlComments, SqlProposals
from storage.schedules import SqlSchedules
from storage.team import SqlMembers, SqlShares

log = logging.getLogger(__name__)

# The log is folded in at 1 MB rather than 4, and cut back afterwards, to keep the data folder small.
WAL_PRAGMAS = ("journal_mode=WAL", "wal_autocheckpoint=256", "journal_size_limit=1048576")


class Database:
    def __init__(self, engine: AsyncEngine, checkpoints: Path | None = None) -> None:
        self.engine = engine
        self._checkpoints = checkpoints
        self._writer = asyncio.Lock()  # first come, first served; SQLite's own lock is polled, and unfair

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Records]:
        async with self._connection() as connection:
            yield _records(connection)

    @asynccontextmanager
    async def writing(self, *, own_rows: bool = False) -> AsyncIterator[Records]:
        with suppress(Erased):
            async with self._writer, self._transaction() as connection:
                yield _records(connection)

    async def scrub(self) -> None:
        """Does nothing unless an erasure has been committed since it last succeeded."""
        async with self._writer:
            async with self._connection() as connection:
                if (count := await erasure_count(connection)) == await scrubbed_count(connection):
                    return
                await scrub_files(connection, self._checkpoints)
            async with self._transaction() as connection:
                await note_scrubbed(connection, count)

    async def migrate(self) -> None:
        async with self._transaction() as connection:
            await connection.run_sync(_upgrade)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self._connection() as connection, connection.begin():
            if connection.dialect.name == "sqlite":
                # A read that later becomes a write can fail at once, whatever the busy timeout.
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self.engine.connect() as connection:
                yield connection
        except (OperationalError, InterfaceError) as error:
            raise StoreUnavailable(str(error.orig)) from error
        except PoolTimeout as error:
            raise StoreUnavailable("no connection is free") from error


@asynccontextmanager
async def open_database(url: str, checkpoints: Path | None = None) -> AsyncIterator[Database]:
    """Given the checkpoints' file, it scrubs that too, and completes a scrub that was cut off."""
    try:
        database = Database(_engine(url), checkpoints)
    except (ArgumentError, ImportError) as error:
        raise Refusal("console-database", cause=str(error)) from error
    try:
        try:
            await database.migrate()
        except CommandError as error:
            raise Refusal("console-database-newer") from error
        except (StoreUnavailable, DatabaseError) as error:
            raise Refusal("console-database", cause=str(getattr(error, "orig", error))) from error
        try:
            if checkpoints:
                await database.scrub()
        except StoreUnavailable as error:
            log.warning("Erased data is still in the database's free space: %s", error)
        yield database
    finally:
        await database.engine.dispose()


def blocking_engine(url: str) -> Engine:
    """For commands that have nothing else to do meanwhile."""
    try:
        engine = create_engine(_with_driver(url, "sqlite"), poolclass=NullPool, hide_parameters=True)
    except (ArgumentError, ImportError) as error:
        raise Refusal("console-database", cause=str(error)) from error
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
    return engine


def _with_driver(url: str, for_sqlite: str) -> URL:
    parsed = make_url(url)
    if parsed.get_backend_name() == "sqlite":
        return parsed.set(drivername=for_sqlite)
    plain = parsed.drivername in ("postgres", "postgresql")
    return parsed.set(drivername="postgresql+psycopg") if plain else parsed


def _engine(url: str) -> AsyncEngine:
    engine = create_async_engine(
        _with_driver(url, "sqlite+aiosqlite"),
        json_serializer=partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
        hide_parameters=True,  # people's text stays out of the log
    )
    if engine.dialect.name == "sqlite":
        event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # transactions are begun by hand
    cursor = connection.cursor()
    for pragma in (
        "busy_timeout=5000",
        *WAL_PRAGMAS,
        "synchronous=FULL",
        "foreign_keys=ON",
        "secure_delete=ON",
    ):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def migration_config(connection: Connection | None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def _upgrade(connection: Connection) -> None:
    command.upgrade(migration_config(connection), "head")


def _records(connection: AsyncConnection) -> Records:
    return Records(
        GuardedInbox(connection),
        SqlOutbox(connection),
        SqlPeople(connection),
        SqlPreferences(connection),
        GuardedMessages(connection),
        SqlDocuments(connection),
        SqlProposals(connection),
        SqlComments(connection),
        SqlSchedules(connection),
        SqlNotes(connection),
        GuardedJobs(connection),
        GuardedVectors(connection),
        SqlShares(connection),
        SqlMembers(connection),
        SqlApprovals(connection),
        SqlChats(connection),
        SqlPersonalData(connection),
    )
