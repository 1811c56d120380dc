"""One process among those on a database. It stays in touch, works, and leads if nobody else does."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Coroutine
from dataclasses import dataclass
from typing import Any

import psycopg
from procrastinate.exceptions import ConnectorException

from core.delivery.platform import Unreachable
from core.events import Conversation
from core.store import StoreUnavailable
from storage.cluster import locks, paces
from storage.cluster.queue import SETTLING_SECONDS, Attend, Queue, open_queue
from storage.cluster.session import SILENT_SECONDS, PostgresPeers, Session, open_session
from storage.engines import conninfo

log = logging.getLogger(__name__)

TICK = 0.5  # seconds
FIRST_PAUSE, LONGEST_PAUSE = 0.2, 1.0

_ENDED = (
    psycopg.OperationalError,
    psycopg.InterfaceError,
    psycopg.errors.ReadOnlySqlTransaction,  # a former primary, or a hosted server whose disk is full
    ConnectorException,
    StoreUnavailable,
    TimeoutError,
)


@dataclass(frozen=True)
class Duties:
    platforms: Collection[str]
    joined: Callable[[], Awaitable[None]]  # at each connection, since word may have been missed
    abandoned: Attend  # told of each conversation whose worker died
    attend: Attend | None  # None: it is no worker
    at_once: int
    lead: Callable[[], Coroutine[Any, Any, None]] | None  # runs while it leads; None: it never does


class Member:
    """Implements `Pool`."""

    def __init__(self, url: str) -> None:
        self.peers = PostgresPeers()
        self._address = conninfo(url)
        self._session: Session | None = None
        self._unqueued: dict[Conversation, None] = {}
        self._has_unqueued = asyncio.Event()
        self._leading: asyncio.Task[None] | None = None

    def enqueue(self, conversation: Conversation) -> None:
        self._unqueued[conversation] = None
        self._has_unqueued.set()

    async def reserve(self, chat: Conversation, seconds: float) -> float:
        if self._session is None:
            raise Unreachable("the pace is not known")
        try:
            return await paces.reserve(self._session, chat.key, seconds)
        except _ENDED as error:
            raise Unreachable("the pace is not known") from error

    async def run(self, duties: Duties) -> None:
        """Until cancelled, or until leading fails. An outage of the database is waited out."""
        pause, last_seen = FIRST_PAUSE, time.monotonic()
        try:
            while True:
                try:
                    await self._term(duties)
                except _ENDED as error:
                    if self._session or pause == FIRST_PAUSE:
                        log.warning(
                            "The database is out of reach: %s", " ".join(str(error).split()) or "no answer"
                        )
                if self._session:
                    self._session, pause, last_seen = None, FIRST_PAUSE, time.monotonic()
                # It leads on through a restart, as nobody else can. But it may also be the one cut off.
                if time.monotonic() - last_seen > SILENT_SECONDS / 2:
                    await self._step_down()
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE)
        finally:
            await self._step_down()

    async def _term(self, duties: Duties) -> None:
        """One session. Its locks are gone when it ends, so the work under them ends too."""
        async with open_session(self._address) as session, open_queue(self._address, session) as queue:
            self._session, hearing = session, asyncio.Event()
            parts = [
                self.peers.hear(self._address, hearing),
                self.peers.speak(session),
                self._keep_queueing(queue),
                self._keep_watch(session, queue, duties),
                self._work(queue, duties, hearing),
            ]
            tasks = list(map(asyncio.create_task, parts))
            try:
                ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
            ended.pop().result()

    async def _work(self, queue: Queue, duties: Duties, hearing: asyncio.Event) -> None:
        await hearing.wait()
        await duties.joined()
        if duties.attend:
            await queue.work(duties.attend, duties.platforms, duties.at_once)
        else:
            await asyncio.Event().wait()

    async def _keep_queueing(self, queue: Queue) -> None:
        while await self._has_unqueued.wait():
            self._has_unqueued.clear()
            conversations, self._unqueued = list(self._unqueued), {}
            await queue.add(conversations)

    async def _keep_watch(self, session: Session, queue: Queue, duties: Duties) -> None:
        has_lock, tidied = False, time.monotonic()
        while True:
            # After a restart, the one that is still listening gets its lock back first.
            if duties.lead and not has_lock and (self._leading or await session.uptime() > SETTLING_SECONDS):
                if has_lock := await session.try_lock(locks.SPACE, locks.LEADER):
                    self._leading = self._leading or asyncio.create_task(duties.lead())
                else:
                    await self._step_down()
            if self._leading and self._leading.done():
                leading, self._leading = self._leading, None
                return leading.result()
            for conversation in await queue.free_abandoned(duties.abandoned):
                self.enqueue(conversation)
            if time.monotonic() - tidied > 60:
                tidied = time.monotonic()
                await paces.forget_past(session)
            await asyncio.sleep(TICK)

    async def _step_down(self) -> None:
        if leading := self._leading:
            self._leading = None
            leading.cancel()
            await asyncio.gather(leading, return_exceptions=True)
