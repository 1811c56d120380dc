"""PostgreSQL, which several processes may share.

Writers are serial across all of them, as with SQLite: each takes one advisory lock. Those that touch only
their own rows share it.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from typing import Any, TypeVar

import psycopg
from psycopg.pq import TransactionStatus
from sqlalchemy import URL, NullPool
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from core.store import StoreUnavailable
from storage.engines import async_engine
from storage.link import Link, to_the_end, translated
from storage.prepared import Prepared

T = TypeVar("T")

CONNECTIONS = 6
WRITERS = 4  # fewer, so that reads go on while writers wait for the lock
WRITE_LOCK = int.from_bytes(b"chancery")
_BEGIN = f"BEGIN; SELECT pg_advisory_xact_lock({WRITE_LOCK})"
_BEGIN_PATIENT = f"BEGIN; SET LOCAL lock_timeout = '10min'; SELECT pg_advisory_xact_lock({WRITE_LOCK})"
# These await nothing but the database, so one that is silent for long belongs to a frozen process.
_BEGIN_SHARED = (
    "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s';"
    f" SELECT pg_advisory_xact_lock_shared({WRITE_LOCK})"
)


class _Session(Link):
    """One connection. It commits each statement, unless it has been told to BEGIN."""

    def __init__(self, connection: AsyncConnection, driver: psycopg.AsyncConnection[Any]) -> None:
        self.dialect, self.connection, self.driver = connection.dialect, connection, driver
        # A cursor that repeats its statement keeps what it has worked out about the types.
        self._cursors: defaultdict[str, psycopg.AsyncCursor[Any]] = defaultdict(driver.cursor)

    @property
    def status(self) -> int:
        return self.driver.pgconn.transaction_status

    async def run(self, statement: Prepared, /, **values: object) -> list[Any]:
        compiled = statement.compiled(self.dialect)
        cursor = self._cursors[compiled.sql]
        await self._guarded(cursor.execute(compiled.sql, compiled.arguments(values)))
        return compiled.rows(cursor, await cursor.fetchall() if compiled.returns_rows else ())

    async def run_sync(self, work: Callable[..., T], /, *arguments: Any) -> T:
        return await self._guarded(self.connection.run_sync(work, *arguments))

    async def say(self, sql: str) -> None:
        await self._guarded(self._cursors[sql].execute(sql, prepare=False))

    async def close(self) -> None:
        await self.driver.close()  # at once, without a word to a server that may be gone
        await self.connection.invalidate()
        await self.connection.close()

    async def _guarded(self, work: Awaitable[T]) -> T:
        try:
            return await work
        except (psycopg.Error, DBAPIError) as error:
            if isinstance(getattr(error, "orig", error), psycopg.errors.ReadOnlySqlTransaction):
                await self.driver.close()  # after a failover, a new connection finds the new primary
            raise translated(error, psycopg.Error, broken=self.driver.closed) from error


class Postgres(Link):
    """As a link it reads, and borrows a connection for each statement: a slow reader holds none."""

    def __init__(self, url: URL) -> None:
        self.url, self.reader = url, self
        # SQLAlchemy's own pool costs more than a statement does, and a further round trip to test each loan.
        self._engine = async_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT")
        self.dialect = self._engine.dialect
        self._idle: list[_Session] = []
        self._loans, self._writers = asyncio.Semaphore(CONNECTIONS), asyncio.Semaphore(WRITERS)
        self._sole_writer = asyncio.Lock()  # the rest wait here, without a connection each
        self._refusal = (0.0, "")  # when a connection last failed to open, and why
        self._closed = False

    async def run(self, statement: Prepared, /, **values: object) -> list[Any]:
        session, rows = await self._borrow(lambda one: one.run(statement, **values), time.monotonic())
        await self._give_back(session)
        return rows

    async def run_sync(self, work: Callable[..., T], /, *arguments: Any) -> T:
        session, result = await self._borrow(lambda one: one.run_sync(work, *arguments), time.monotonic())
        await self._give_back(session)
        return result

    @asynccontextmanager
    async def transaction(self, *, shared: bool = False, patient: bool = False) -> AsyncIterator[Link]:
        arrived, begin = time.monotonic(), _BEGIN_SHARED if shared else _BEGIN_PATIENT if patient else _BEGIN
        async with nullcontext() if shared else self._sole_writer, self._writers:
            session, _ = await self._borrow(lambda one: one.say(begin), arrived)
            try:
                yield session
                if session.status != TransactionStatus.INTRANS:  # COMMIT would roll back without an error
                    raise StoreUnavailable("the transaction has ended")
                await to_the_end(asyncio.ensure_future(session.say("COMMIT")))
            finally:
                await self._give_back(session)

    def paused(self) -> AbstractAsyncContextManager[object]:
        return nullcontext()  # VACUUM runs beside writers

    async def close(self) -> None:
        self._closed = True
        await self._drop_idle()
        await self._engine.dispose()

    async def _borrow(self, first: Callable[[_Session], Awaitable[T]], arrived: float) -> tuple[_Session, T]:
        """The first statement changes nothing, so it is repeated if its connection had died while idle."""
        while True:
            await self._loans.acquire()
            was_idle = bool(self._idle)
            try:
                session = self._idle.pop() if was_idle else await self._connect(arrived)
            except BaseException:
                self._loans.release()
                raise
            try:
                return session, await first(session)
            except BaseException as error:
                is_stale = was_idle and session.driver.closed and isinstance(error, StoreUnavailable)
                await self._give_back(session)
                if not is_stale:
                    raise
            await self._drop_idle()

    async def _give_back(self, session: _Session) -> None:
        try:
            if session.status in (TransactionStatus.INTRANS, TransactionStatus.INERROR):
                with suppress(StoreUnavailable, DBAPIError):
                    await session.say("ROLLBACK")
        finally:
            self._loans.release()
            if session.status == TransactionStatus.IDLE and not (
                self._closed or session.connection.invalidated
            ):
                self._idle.append(session)
            else:
                await session.close()

    async def _connect(self, arrived: float) -> _Session:
        refused_at, reason = self._refusal
        if refused_at > arrived:  # or each in the queue would wait out a timeout of its own
            raise StoreUnavailable(reason)
        try:
            connection = await self._engine.connect()
        except (psycopg.Error, DBAPIError) as error:
            failure = translated(error, psycopg.Error, broken=True)
            self._refusal = (time.monotonic(), str(failure))
            raise failure from error
        await connection.begin()  # in name only; outside one, SQLAlchemy rolls back after any error
        driver: Any = (await connection.get_raw_connection()).driver_connection
        return _Session(connection, driver)

    async def _drop_idle(self) -> None:
        while self._idle:
            await self._idle.pop().close()
