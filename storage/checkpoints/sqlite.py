"""LangGraph's SQLite saver, on a file of its own."""

import json
import sqlite3
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiosqlite
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from core.store import StoreUnavailable
from storage.engines import WAL_PRAGMAS

BUSY_SECONDS = 0.2

_INSERT = (
    "INSERT OR REPLACE INTO checkpoints (thread_id, checkpoint_ns, checkpoint_id, type, checkpoint, metadata)"
    " VALUES (:thread_id, :checkpoint_ns, :checkpoint_id, :type, :checkpoint, :metadata)"
)


class SqliteShelf(AsyncSqliteSaver):
    async def era(self) -> str:
        async with self.lock:
            await self.conn.execute("INSERT OR IGNORE INTO era VALUES (1, ?)", (uuid.uuid4().hex,))
            [(mark,)] = await self.conn.execute_fetchall("SELECT mark FROM era")
            await self.conn.commit()
        return str(mark)

    async def save(self, latest: Sequence[CheckpointTuple], era: str) -> bool:
        """The rows are as `aput` writes them, which would take two commits for each."""
        rows = [
            {**one.config["configurable"], "metadata": json.dumps(one.metadata).encode()}
            | dict(zip(("type", "checkpoint"), self.serde.dumps_typed(one.checkpoint), strict=True))
            for one in latest
        ]
        async with self.lock:
            await self.conn.execute("BEGIN IMMEDIATE")
            if is_current := await self.conn.execute_fetchall("SELECT 1 FROM era WHERE mark = ?", (era,)):
                await self.conn.executemany(_INSERT, rows)
                await self._prune(rows)
            await self.conn.commit()
        return bool(is_current)

    async def _prune(self, newest: Sequence[dict[str, object]]) -> None:
        """LangGraph's SQLite saver has no `aprune`."""
        for table in ("checkpoints", "writes"):
            await self.conn.executemany(
                f"DELETE FROM {table} WHERE thread_id = :thread_id"
                " AND checkpoint_ns = :checkpoint_ns AND checkpoint_id < :checkpoint_id",
                newest,
            )


@asynccontextmanager
async def open_file(path: Path) -> AsyncIterator[SqliteShelf]:
    """A damaged file is removed, so that the next try makes it anew."""
    try:
        async with aiosqlite.connect(path, timeout=BUSY_SECONDS) as connection:
            # They hold only pointers, so losing the last ones to a power cut loses nothing.
            await connection.executescript(
                "".join(f"PRAGMA {pragma};" for pragma in (*WAL_PRAGMAS, "synchronous=NORMAL"))
            )
            # No allowed modules: a checkpoint can then name no code to run.
            shelf = SqliteShelf(connection, serde=JsonPlusSerializer(allowed_msgpack_modules=None))
            await shelf.setup()
            await connection.execute("CREATE TABLE IF NOT EXISTS era (one INTEGER PRIMARY KEY, mark TEXT)")
            yield shelf
    except sqlite3.OperationalError as error:
        raise StoreUnavailable(f"{path}: {error}") from error
    except sqlite3.DatabaseError as error:
        _remove(path)
        raise StoreUnavailable(f"{path} is made anew: {error}") from error


def _remove(path: Path) -> None:
    with suppress(OSError):
        for damaged in path.parent.glob(f"{path.name}*"):
            damaged.unlink()
