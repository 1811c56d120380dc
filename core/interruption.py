"""Ending work early without cancelling the task that waits for it."""

import asyncio
from collections.abc import Coroutine, Iterable
from typing import Any, TypeVar

T = TypeVar("T")


class Interrupted(Exception):
    pass


async def unless(signal: asyncio.Event, work: Coroutine[Any, Any, T]) -> T:
    """The work's result, or Interrupted as soon as the signal is set."""
    if signal.is_set():
        work.close()
        raise Interrupted

    async def watch() -> None:
        await signal.wait()
        limit.reschedule(0)

    try:
        async with asyncio.timeout(None) as limit:
            watcher = asyncio.create_task(watch())
            try:
                return await work
            finally:
                watcher.cancel()
    except TimeoutError:
        if not limit.expired():
            raise
        raise Interrupted from None
    except asyncio.CancelledError:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        raise Interrupted from None  # only something that the work awaited was cancelled


async def cancel_all(tasks: Iterable[asyncio.Task[Any]]) -> None:
    """Returns when they have ended, however they end."""
    tasks = list(tasks)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
