import asyncio
import time
from datetime import datetime, timedelta

import pytest
from apscheduler.schedulers import base as scheduling

from bots.serving import scheduler


async def _scheduled_jobs_done():
    """A tick is dropped while the last one's job runs, and real time would have let that end."""

    def is_job(task):
        code = getattr(task.get_coro(), "cr_code", None)
        return code and code.co_filename == scheduler.__file__

    await asyncio.sleep(0.01)
    for _ in range(5):  # a tick that has just fired takes a few turns of the loop to start its job
        await asyncio.sleep(0)
    if jobs := list(filter(is_job, asyncio.all_tasks())):
        await asyncio.wait(jobs)


class Clock:
    """Real time, plus whatever a test has skipped. Sleeps, timeouts and the scheduler follow it."""

    def __init__(self):
        self.skipped = 0

    async def skip(self, seconds, step=1):
        """In steps, so that what falls due on the way happens in its order."""
        await _scheduled_jobs_done()
        for _ in range(seconds // step):
            self.skipped += step
            await _scheduled_jobs_done()

    def since(self, moment):
        return moment + timedelta(seconds=self.skipped)


@pytest.fixture
def clock(monkeypatch):
    clock, monotonic = Clock(), time.monotonic

    class Shifted(datetime):
        @classmethod
        def now(cls, zone=None):
            return clock.since(datetime.now(zone))

    monkeypatch.setattr(time, "monotonic", lambda: monotonic() + clock.skipped)
    monkeypatch.setattr(scheduling, "datetime", Shifted)
    return clock
