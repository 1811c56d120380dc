"""Hands conversations to workers through Procrastinate, each under a lock of its own.

A queued job says only "attend to this conversation". The work itself is in our tables, so a job may be
lost or run twice.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress

from procrastinate import App, JobContext, PsycopgConnector
from procrastinate.exceptions import AlreadyEnqueued
from procrastinate.schema import SchemaManager

from core.events import Conversation
from core.store import StoreUnavailable
from storage.cluster import locks, paces
from storage.cluster.session import CONNECTING, Session, relax

log = logging.getLogger(__name__)

Attend = Callable[[Conversation], Awaitable[None]]

TASK = "attend"
POLL_SECONDS = 0.25  # the end of a job announces nothing, though another may wait for its lock
SETTLING_SECONDS = 4.0  # after a restart, for workers to record what they had sent

# It warns of every job that a stop cuts short, and of being set up inside a function.
logging.getLogger("procrastinate").setLevel(logging.CRITICAL)

_ABANDONED = """
SELECT id, lock FROM procrastinate_jobs job
WHERE status = 'doing' AND task_name = %s AND id <> ALL(%s::bigint[]) AND (
    worker_id = %s OR NOT EXISTS (
        SELECT FROM pg_locks WHERE locktype = 'advisory' AND granted AND objsubid = 2
        AND classid = %s::oid AND objid = job.worker_id::oid
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    )
)
"""


class Queue:
    """For the life of one session."""

    def __init__(self, app: App, session: Session) -> None:
        self._app, self._session = app, session
        self._worker: int | None = None
        self._running: set[int] = set()
        self._doubted: set[int] = set()
        self._quiet_until = 0.0

    async def add(self, conversations: Collection[Conversation]) -> None:
        keys = [conversation.key for conversation in conversations]
        query = (
            "SELECT queueing_lock FROM procrastinate_jobs WHERE status = 'todo' AND queueing_lock = ANY(%s)"
        )
        queued = {key for (key,) in await self._session.rows(query, keys)}
        jobs = [
            self._app.configure_task(
                TASK, queue=one.platform, lock=one.key, queueing_lock=one.key
            ).make_new_job(conversation=one.key)
            for one in conversations
            if one.key not in queued
        ]
        try:
            if jobs:
                await self._app.job_manager.batch_defer_jobs_async(jobs)
        except AlreadyEnqueued:  # another process was quicker with one of them
            for job in jobs:
                with suppress(AlreadyEnqueued):
                    await self._app.job_manager.defer_job_async(job)

    async def work(self, attend: Attend, platforms: Collection[str], at_once: int) -> None:
        """Until cancelled, or until the database is lost."""

        async def run(context: JobContext, conversation: str) -> None:
            assert context.job.id and context.job.worker_id
            self._running.add(context.job.id)
            if len(self._running) == at_once and time.monotonic() > self._quiet_until:
                self._quiet_until = time.monotonic() + 60
                log.warning("This worker is full. Add one, or raise CHANCERY_WORKER_CONVERSATIONS.")
            try:
                if self._worker is None:
                    self._worker = context.job.worker_id
                    await self._session.try_lock(locks.WORKERS, self._worker)
                await attend(Conversation.from_key(conversation))
            except Exception:  # a sweep queues it again
                log.exception("Attending to %s failed", conversation)
            finally:
                self._running.discard(context.job.id)

        self._app.task(name=TASK, pass_context=True)(run)
        await self._app.run_worker_async(
            queues=list(platforms),
            concurrency=at_once,
            fetch_job_polling_interval=POLL_SECONDS,
            abort_job_polling_interval=3600,
            stalled_worker_timeout=30 * 24 * 3600,  # its lock shows that a worker lives, not its heartbeat
            shutdown_graceful_timeout=0,
            delete_jobs="always",
            install_signal_handlers=False,
        )
        raise StoreUnavailable("Procrastinate's worker has lost its connection")

    async def free_abandoned(self, note: Attend) -> list[Conversation]:
        """Removes jobs that hold a lock with nobody behind them, once two looks agree.

        A dead worker's lock goes at once, where its heartbeat would take half a minute to be missed.
        """
        found = dict(
            await self._session.rows(_ABANDONED, TASK, list(self._running), self._worker, locks.WORKERS)
        )
        sure, self._doubted = found.keys() & self._doubted, set(found)
        if not sure or await self._session.uptime() < SETTLING_SECONDS:
            return []
        freed = [Conversation.from_key(found[job]) for job in sorted(sure)]
        for conversation in freed:
            await note(conversation)
        await self._session.rows("DELETE FROM procrastinate_jobs WHERE id = ANY(%s)", list(sure))
        return freed


@asynccontextmanager
async def open_queue(address: str, session: Session) -> AsyncIterator[Queue]:
    async with session.connection.transaction():
        await session.connection.execute(
            "SELECT pg_advisory_xact_lock(%s::int, %s::int)", (locks.SPACE, locks.SET_UP)
        )
        if await session.rows("SELECT to_regclass('procrastinate_jobs')") == [(None,)]:
            await session.connection.execute(SchemaManager.get_schema())
        await paces.set_up(session)
    connector = PsycopgConnector(
        conninfo=address, kwargs=CONNECTING, configure=relax, min_size=1, max_size=3, timeout=2
    )
    app = App(connector=connector)
    try:
        await app.open_async()
        yield Queue(app, session)
    finally:
        await asyncio.shield(app.close_async())
