"""LangGraph's checkpoints: each thread's latest is kept in memory, and written behind in batches.

They hold only pointers, so nothing that goes wrong with them may fail or hold up a turn.
"""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    BaseCheckpointSaver,
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
    copy_checkpoint,
)

from core.store import StoreUnavailable
from storage.checkpoints.sqlite import open_file

log = logging.getLogger(__name__)

MOST_THREADS = 2000  # in memory; about 4 KB each
BATCH_SECONDS = 1.0  # between two writes
RETRY_SECONDS = 5.0
PATIENCE = 0.5  # seconds that a turn waits for a stored checkpoint before it does without
LAST_CALL = 3.0


class Shelf(Protocol):
    """One of LangGraph's savers, open."""

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None: ...

    async def era(self) -> str:
        """A mark that stays until an erasure empties the tables."""

    async def save(self, latest: Sequence[CheckpointTuple], era: str) -> bool:
        """Replaces their threads' older ones, in one transaction. False, and nothing done, in another era."""


class LatestSaver(BaseCheckpointSaver[str]):
    """For graphs that are never resumed: a run's pending writes, which include its error, are not kept."""

    def __init__(self, open_shelf: Callable[[], AbstractAsyncContextManager[Shelf]]) -> None:
        """Leaving the context, a failure of the shelf becomes StoreUnavailable."""
        super().__init__()
        self._open_shelf = open_shelf
        self._shelf: Shelf | None = None
        self._era = ""
        self._latest: OrderedDict[str, CheckpointTuple] = OrderedDict()  # the longest unused comes first
        self._unsaved: set[str] = set()
        self._tried, self._changed, self._closing = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        if found := self._latest.get(config["configurable"]["thread_id"]):
            # A run changes its checkpoint in place, and `/stop` runs beside the turn that it stops.
            return found._replace(checkpoint=copy_checkpoint(found.checkpoint))
        try:
            async with asyncio.timeout(PATIENCE):
                return await self._shelf.aget_tuple(config) if self._shelf else None
        except Exception as error:  # noqa: BLE001 (whatever it is, the thread can begin anew)
            log.info("A checkpoint was not read: %r", error)
            return None

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        thread = config["configurable"]["thread_id"]
        saved: RunnableConfig = {
            "configurable": {"thread_id": thread, "checkpoint_ns": "", "checkpoint_id": checkpoint["id"]}
        }
        earlier = self._latest.pop(thread, None)
        if earlier and earlier.checkpoint["id"] > checkpoint["id"]:
            self._latest[thread] = earlier
        else:
            self._latest[thread] = CheckpointTuple(saved, checkpoint, metadata)
        self._unsaved.add(thread)
        self._changed.set()
        if len(self._latest) > MOST_THREADS:
            self._unsaved.discard(self._latest.popitem(last=False)[0])
        return saved

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        pass

    def get_next_version(self, current: str | None, channel: None) -> str:
        """In a form that compares with the versions that LangGraph's own savers gave."""
        return f"{int(str(current or 0).partition('.')[0]) + 1:032}"

    @asynccontextmanager
    async def writing_behind(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._keep_saving())
        try:
            await self._tried.wait()
            yield
        finally:
            self._closing.set()
            self._changed.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(task, LAST_CALL)

    async def _keep_saving(self) -> None:
        """Opens the shelf anew after each failure, which also outlasts a restart of its server."""
        is_news = True
        while True:
            is_last = self._closing.is_set()
            try:
                async with self._open_shelf() as shelf:
                    self._era = self._era or await shelf.era()
                    self._shelf = shelf
                    self._tried.set()
                    while self._unsaved or not self._closing.is_set():
                        await self._changed.wait()
                        await self._save(shelf)
                        is_news = True
                        await self._pause(BATCH_SECONDS)
                    return
            except StoreUnavailable as error:
                log.log(logging.WARNING if is_news else logging.DEBUG, "Checkpoints are not saved: %s", error)
            finally:
                self._shelf, is_news = None, False
                self._tried.set()
            if is_last:
                return
            await self._pause(RETRY_SECONDS)

    async def _save(self, shelf: Shelf) -> None:
        batch = {thread: self._latest[thread] for thread in sorted(self._unsaved)}
        if batch and not await shelf.save(list(batch.values()), self._era):
            self._latest.clear()  # a thread's name may be an erased person's id
            self._unsaved.clear()
            self._era = await shelf.era()
        self._unsaved -= {thread for thread, saved in batch.items() if self._latest.get(thread) is saved}
        if not self._unsaved and not self._closing.is_set():
            self._changed.clear()

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._closing.wait(), seconds)


@asynccontextmanager
async def open_checkpoints(path: Path, database: str = "") -> AsyncIterator[LatestSaver]:
    """In the database if that is PostgreSQL, and otherwise in a file of their own."""
    if database.startswith("postgres"):
        from storage.checkpoints.postgres import open_schema  # its driver is an extra

        saver = LatestSaver(partial(open_schema, database))
    else:
        saver = LatestSaver(partial(open_file, path))
    async with saver.writing_behind():
        yield saver
