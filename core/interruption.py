"""Ending one piece of work early without cancelling the task that waits for it."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


class Interrupted(Exception):
    pass


async def unless(signal: asyncio.Event, work: Coroutine[Any, Any, T]) -> T:
    """The work's result, or Interrupted as soon as the signal is set."""
    if signal.is_set():
        work.close()
        raise Interrupted
    task, watch = asyncio.create_task(work), asyncio.create_task(signal.wait())
    try:
        await asyncio.wait((task, watch), return_when=asyncio.FIRST_COMPLETED)
    finally:
        watch.cancel()
        if task.cancel():
            await asyncio.wait((task,))
    if task.cancelled():
        raise Interrupted
    return task.result()
