"""LangGraph's checkpoints, in a file of their own."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import aiosqlite
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from storage.database import WAL_PRAGMAS

log = logging.getLogger(__name__)


class PruningSaver(AsyncSqliteSaver):
    """Keeps only a thread's newest checkpoint; the SQLite saver has no `prune` of its own."""

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        saved = await super().aput(config, checkpoint, metadata, new_versions)
        async with self.lock:
            for table in ("checkpoints", "writes"):
                await self.conn.execute(
                    f"DELETE FROM {table} WHERE thread_id = :thread_id"
                    " AND checkpoint_ns = :checkpoint_ns AND checkpoint_id < :checkpoint_id",
                    saved["configurable"],
                )
            await self.conn.commit()
        return saved


@asynccontextmanager
async def open_checkpoints(path: Path, database: str = "") -> AsyncIterator[PruningSaver]:
    await asyncio.to_thread(_drop_if_damaged, path)
    async with aiosqlite.connect(path) as connection:
        # They hold only pointers, so losing the last one to a power cut loses nothing.
        await connection.executescript(
            "".join(f"PRAGMA {pragma};" for pragma in (*WAL_PRAGMAS, "synchronous=NORMAL"))
        )
        # No allowed modules: a checkpoint can then name no code to run.
        saver = PruningSaver(connection, serde=JsonPlusSerializer(allowed_msgpack_modules=None))
        await saver.setup()
        yield saver


def _drop_if_damaged(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.DatabaseError as error:
        log.warning("%s is made anew: %s", path, error)
        for damaged in path.parent.glob(f"{path.name}*"):
            damaged.unlink()
