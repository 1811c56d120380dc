"""One SQLite file's reader and writer."""

import asyncio
from contextlib import AbstractAsyncContextManager
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from storage.engines import sqlite_engine
from storage.link import Link
from storage.location import sqlite_file
from storage.sqlite.reading import THREADS, Reader
from storage.sqlite.writing import Writer


class Sqlite:
    def __init__(self, url: URL) -> None:
        # Connections cannot share a database in memory, so a file that ends with the process stands for it.
        self._scratch = None if sqlite_file(url.render_as_string()) else TemporaryDirectory()
        self.url = URL.create("sqlite", database=f"{self._scratch.name}/db") if self._scratch else url
        self._engine = sqlite_engine(self.url, pool_size=THREADS + 2, pool_use_lifo=True)
        self.reader, self._writer = Reader(self._engine), Writer(self._engine)

    def transaction(
        self, *, shared: bool = False, patient: bool = False
    ) -> AbstractAsyncContextManager[Link]:
        return self._writer.transaction(shared=shared, patient=patient)

    def paused(self) -> AbstractAsyncContextManager[None]:
        return self._writer.paused()

    async def close(self) -> None:
        await self._writer.close()
        await self.reader.close()
        await asyncio.to_thread(self._close)

    def _close(self) -> None:
        self._engine.dispose()
        if self._scratch:
            self._scratch.cleanup()
