"""Reads. With a write-ahead log they wait for no writer, and see only what is committed."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Engine

from core.store import StoreUnavailable
from storage.link import Link
from storage.prepared import Prepared
from storage.sqlite.connection import CLOSED, Held, guarded, is_busy, run_on

T = TypeVar("T")

THREADS = 4


class Reader(Link):
    """Prepared statements run in the event loop. Any other may be long, and goes to a thread."""

    def __init__(self, engine: Engine) -> None:
        self.dialect, self._engine = engine.dialect, engine
        self._threads = ThreadPoolExecutor(THREADS, "reader")
        self._held: Held | None = None
        self._opening = threading.Lock()
        self._closed = False

    async def run(self, statement: Prepared, /, **values: object) -> list[Any]:
        if self._held is None:
            await self._in_thread(self._open)
        self._check()
        assert self._held
        try:
            return guarded(self._held.run, statement, values)
        except StoreUnavailable as error:
            if not is_busy(error.__cause__):  # as while another process recovers the log
                raise
        return await self.run_sync(run_on, statement, values)

    async def run_sync(self, work: Callable[..., T], /, *arguments: Any) -> T:
        def connected() -> T:
            with self._engine.connect() as connection:
                return work(connection, *arguments)

        return await self._in_thread(guarded, connected)

    async def close(self) -> None:
        self._closed = True
        await asyncio.to_thread(self._threads.shutdown, cancel_futures=True)
        if self._held:
            self._held.connection.close()

    def _check(self) -> None:
        if self._closed:
            raise StoreUnavailable(CLOSED)

    def _in_thread(self, work: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        self._check()
        return asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    def _open(self) -> None:
        with self._opening:
            self._held = self._held or Held(self._engine)
