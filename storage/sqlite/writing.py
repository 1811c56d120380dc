"""Writers take turns on one connection, and those that come together share a commit.

The commit queues behind the writers that are already waiting, so one that is alone waits for nobody. The
first of a group may be any writer. Those that follow are short ones, each in a savepoint.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from core.store import StoreUnavailable
from storage.link import Link, to_the_end
from storage.prepared import Prepared
from storage.sqlite.connection import CLOSED, Held, guarded, is_busy

T = TypeVar("T")
Group = asyncio.Future[Exception | None]  # done once its transaction has ended, with the reason if it is lost

LOCK_SECONDS = 5.0  # to wait for another process
MIGRATION_SECONDS = 25.0  # and so much longer for one that may be migrating
OVERSTAY = 0.25  # seconds for which a follower that awaits something else may hold its group back


class _Transaction(Link):
    def __init__(self, held: Held, thread: ThreadPoolExecutor | None) -> None:
        self.dialect, self._held, self._thread = held.connection.dialect, held, thread
        self.is_open = True

    async def run(self, statement: Prepared, /, **values: object) -> list[Any]:
        self.check()
        return guarded(self._held.run, statement, values)

    async def run_sync(self, work: Callable[..., T], /, *arguments: Any) -> T:
        self.check()
        call = partial(work, self._held.connection, *arguments)
        if self._thread is None:
            return guarded(call)
        return await to_the_end(asyncio.get_running_loop().run_in_executor(self._thread, guarded, call))

    def check(self) -> None:
        # SQLite rolls back by itself on a full disk, and would then commit each further statement.
        if not (self.is_open and self._held.driver.in_transaction):
            raise StoreUnavailable("the transaction has ended")


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "writer")  # its own, so that no long task delays a commit
        self._turns = asyncio.Lock()  # first come, first served; SQLite's own lock is polled, and unfair
        self._held: Held | None = None
        self._group: Group | None = None
        self._committers: set[asyncio.Task[None]] = set()
        self._locked_since: float | None = None
        self._closed = False

    @asynccontextmanager
    async def transaction(self, *, shared: bool = False, patient: bool = False) -> AsyncIterator[Link]:
        arrived = time.monotonic() + patient * MIGRATION_SECONDS
        await self._turns.acquire()
        if shared and (group := self._group):
            link = _Transaction(self._connection, None)
            timer = asyncio.get_running_loop().call_later(OVERSTAY, self._leave, link, False)
            try:
                self._say("SAVEPOINT follower")
                yield link
                link.check()
            except BaseException as error:
                self._leave(link, False)
                if isinstance(error, Exception):
                    await _committed(group)  # it may have failed for what it read of the group's changes
                raise
            finally:
                timer.cancel()
            self._leave(link, True)
        else:
            try:
                await self._commit()
                await self._begin(arrived)
                link = _Transaction(self._connection, None if shared else self._thread)
                try:
                    yield link
                    link.check()
                except BaseException:
                    self._roll_back()
                    raise
                finally:
                    link.is_open = False
                group = self._start_group()
            finally:
                self._turns.release()
        await _committed(group)

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        async with self._turns:
            await self._commit()
            yield

    async def close(self) -> None:
        async with self.paused():  # those that are waiting go first
            self._closed = True
        if self._committers:
            await asyncio.wait(self._committers)
        if self._held:
            await self._in_thread(self._held.connection.close)
        self._thread.shutdown(wait=False)

    @property
    def _connection(self) -> Held:
        assert self._held
        return self._held

    async def _begin(self, arrived: float) -> None:
        if self._closed:
            raise StoreUnavailable(CLOSED)
        if self._held is None:
            await to_the_end(self._in_thread(self._open))
        pause = 0.001
        while True:
            try:
                self._say("BEGIN IMMEDIATE")  # a read that later becomes a write could fail at that point
            except StoreUnavailable as error:
                # Those in the queue have been waiting for the same lock, and do not each start anew.
                now = time.monotonic()
                self._locked_since = self._locked_since or now
                if not is_busy(error.__cause__) or now > max(arrived, self._locked_since) + LOCK_SECONDS:
                    raise
                await asyncio.sleep(pause := min(2 * pause, 0.05))
            else:
                self._locked_since = None
                return

    def _leave(self, follower: _Transaction, keep: bool) -> None:
        if not follower.is_open:
            return
        follower.is_open = False
        try:
            if not keep:
                self._say("ROLLBACK TO follower")
            self._say("RELEASE follower")
        except (StoreUnavailable, DBAPIError):
            self._roll_back()
            self._end_group(StoreUnavailable("a write that shared the transaction has undone it"))
        finally:
            self._turns.release()

    def _start_group(self) -> Group:
        async def commit_in_turn() -> None:
            async with self._turns:
                if self._group is group:
                    await self._commit()

        group = self._group = asyncio.get_running_loop().create_future()
        committer = asyncio.create_task(commit_in_turn())
        self._committers.add(committer)
        committer.add_done_callback(self._committers.discard)
        committer.add_done_callback(lambda _: self._abandon(group))
        return group

    def _abandon(self, group: Group) -> None:
        """Its committer was cancelled, as every task is when the loop shuts down."""
        if self._group is group:
            self._roll_back()
            self._end_group(StoreUnavailable(CLOSED))

    async def _commit(self) -> None:
        def commit() -> Exception | None:
            try:
                self._say("COMMIT")
            except (StoreUnavailable, DBAPIError) as error:
                self._roll_back()
                return error
            return None

        if group := self._group:
            self._group = None
            work = self._in_thread(commit)
            work.add_done_callback(lambda _: group.set_result(work.result()))
            await to_the_end(work)

    def _end_group(self, failure: Exception) -> None:
        if self._group:
            self._group.set_result(failure)
            self._group = None

    def _roll_back(self) -> None:
        with suppress(StoreUnavailable, DBAPIError):  # SQLite may have done it already
            self._say("ROLLBACK")

    def _say(self, sql: str) -> None:
        guarded(self._connection.driver.execute, sql)

    def _open(self) -> None:
        self._held = Held(self._engine)

    def _in_thread(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)


async def _committed(group: Group) -> None:
    if failure := await to_the_end(group):
        raise StoreUnavailable(str(getattr(failure, "orig", failure))) from failure
