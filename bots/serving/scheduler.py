"""The clock. APScheduler only wakes the jobs; what is due stands in the database."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.cron import CronTrigger
from apscheduler.triggers.interval import IntervalTrigger

from core.conversation.summary import summarize_while_idle
from core.delegation.expiry import expire_actions
from core.delivery.desk import Desk
from core.digests.delivery import send_due_digests
from core.drafting.gopher.running_summary import refresh_summaries
from core.heartbeat.clock import beat, forget_old_events
from core.meetings.expiry import delete_old_captions
from core.memory.idle import tend_memory
from core.organizer.firing import send_due_reminders
from core.services import Services

log = logging.getLogger(__name__)

RETRY_SECONDS, SWEEP_SECONDS, REMINDER_SECONDS = 5, 2, 1


@asynccontextmanager
async def scheduled_jobs(services: Services, desk: Desk, idle_seconds: float) -> AsyncIterator[None]:
    def every(seconds: float) -> IntervalTrigger:
        return IntervalTrigger(seconds=seconds, timezone=UTC)

    when_idle = every(min(max(idle_seconds / 2, 0.5), 30))
    jobs = (
        (partial(send_due_digests, services), CronTrigger(second=0, timezone=UTC)),
        (partial(summarize_while_idle, services), when_idle),
        (partial(refresh_summaries, services), when_idle),
        (partial(tend_memory, services), when_idle),
        (partial(send_due_reminders, services), every(REMINDER_SECONDS)),
        (partial(beat, services, desk), every(REMINDER_SECONDS)),
        (partial(delete_old_captions, services), every(60)),
        (desk.retry_kept, every(RETRY_SECONDS)),
        # Without workers too, `chancery pair` writes to the outbox from outside.
        (desk.forwarding.sweep, every(SWEEP_SECONDS))
        if services.courier.rota.pool
        else (services.courier.resume, every(RETRY_SECONDS)),
        (partial(expire_actions, services, desk), every(60)),
        (desk.tidy, every(3600)),
        (partial(forget_old_events, services), every(3600)),
    )
    running: dict[object, asyncio.Future[None]] = {}

    async def wake(job: Callable[[], Awaitable[None]]) -> None:
        # APScheduler would log every tick that a long summary overlaps, and cannot wait for a job at exit.
        if job not in running or running[job].done():
            running[job] = asyncio.ensure_future(_logged(job))

    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
    for job, trigger in jobs:
        scheduler.add_job(wake, trigger, args=[job], next_run_time=datetime.now(UTC))
    scheduler.start()
    try:
        yield
    finally:
        scheduler.pause()
        await asyncio.sleep(0)  # a tick that has just fired starts its job now, not after the clean-up
        scheduler.shutdown()
        tasks = [*running.values(), *services.pulse.polls.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _logged(job: Callable[[], Awaitable[None]]) -> None:
    try:
        await job()
    except Exception:  # the next tick tries again
        log.exception("A scheduled job failed")
