"""This process's own connections. While they stand, it holds its locks and hears its peers."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Any, LiteralString

from psycopg import AsyncConnection, errors

from core.peers import Peers
from storage.cluster import locks

CHANNEL = "chancery"
PING_SECONDS = 1.0
ANSWER_SECONDS = 10.0
SILENT_SECONDS = 30  # after which the server ends the session of a frozen or cut-off process

CONNECTING: dict[str, Any] = {"connect_timeout": 5, "tcp_user_timeout": 10_000}


async def relax(connection: AsyncConnection[Any]) -> None:
    """Nothing written here needs to survive a crash: it all follows from the inbox, outbox and jobs."""
    await connection.set_autocommit(True)
    await connection.execute("SET synchronous_commit = off")


class Session:
    def __init__(self, connection: AsyncConnection[Any]) -> None:
        self.connection = connection

    async def rows(self, query: LiteralString, *values: object) -> list[Any]:
        async with asyncio.timeout(ANSWER_SECONDS):
            cursor = await self.connection.execute(query, values or None)
            return await cursor.fetchall() if cursor.description else []

    async def try_lock(self, space: int, key: int) -> bool:
        [(taken,)] = await self.rows("SELECT pg_try_advisory_lock(%s::int, %s::int)", space, key)
        return bool(taken)

    async def uptime(self) -> float:
        """The server's, in seconds."""
        [(seconds,)] = await self.rows("SELECT extract(epoch FROM now() - pg_postmaster_start_time())")
        return float(seconds)


@asynccontextmanager
async def open_session(address: str) -> AsyncIterator[Session]:
    connection = await AsyncConnection.connect(address, **CONNECTING)
    try:
        session = Session(connection)
        await relax(connection)
        with suppress(errors.UndefinedObject):  # before PostgreSQL 14
            await session.rows("SELECT set_config('idle_session_timeout', %s, false)", f"{SILENT_SECONDS}s")
        await session.rows("SELECT pg_advisory_lock_shared(%s::int, %s::int)", locks.SPACE, locks.SERVING)
        yield session
    finally:
        await connection.close()


class PostgresPeers(Peers):
    alone = False

    def __init__(self) -> None:
        super().__init__()
        self._untold: list[str] | None = None  # None between sessions
        self._has_news = asyncio.Event()
        self._serial = count()  # PostgreSQL would fold two equal payloads into one

    def tell(self, topic: str, words: str = "") -> None:
        if self._untold is not None:
            self._untold.append(json.dumps([topic, words, self.name, next(self._serial)]))
            self._has_news.set()

    async def speak(self, session: Session) -> None:
        """Also keeps the session alive, and raises as soon as it is not."""
        self._untold = []
        try:
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_news.wait(), PING_SECONDS)
                self._has_news.clear()
                news, self._untold = self._untold, []
                await session.rows("SELECT pg_notify(%s, one) FROM unnest(%s::text[]) one", CHANNEL, news)
        finally:
            self._untold = None

    async def hear(self, address: str, ready: asyncio.Event) -> None:
        async with await AsyncConnection.connect(address, autocommit=True, **CONNECTING) as connection:
            await connection.execute(f"LISTEN {CHANNEL}")
            ready.set()
            async for notice in connection.notifies():
                topic, words, sender, _ = json.loads(notice.payload)
                self.deliver(topic, words, sender)
