"""Calls a plugin's function so that, whatever it does, the caller gets a result or a Refusal in time."""

import asyncio
import inspect
import logging
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from core.connectors.toolbox import Unfinished
from core.richtext import excerpt
from core.texts import Refusal

log = logging.getLogger(__name__)


async def call(
    name: str, function: Callable[[], Any], seconds: float | None, hide: Callable[[str], str]
) -> Any:
    """`name` is how people know the function. One that is not `async` gets a thread."""
    limit = asyncio.timeout(seconds)
    try:
        async with limit:
            return await resolved(function)
    except Refusal:
        raise
    except (Exception, SystemExit, asyncio.CancelledError) as error:
        if limit.expired():
            raise Unfinished("plugin-slow", name=name, seconds=seconds or 0) from error
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        log.exception("%s failed", name)
        raise Unfinished("plugin-failed", name=name, cause=cause_of(error, hide)) from error


async def resolved(function: Callable[[], Any]) -> Any:
    result = function() if inspect.iscoroutinefunction(function) else await _in_thread(function)
    return await result if inspect.isawaitable(result) else result


def cause_of(error: BaseException, hide: Callable[[str], str]) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, SyntaxError):  # its usual form quotes the line
        return f"{type(error).__name__}: {error}"
    return excerpt(hide(traceback.format_exception_only(error)[0]), 300)


async def _in_thread(function: Callable[[], Any]) -> Any:
    """Not in the loop's pool, where one that never returns would take a place and hold up the exit."""
    outcome = Future[Any]()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(function())
        except (StopIteration, KeyboardInterrupt) as error:  # no future can carry them safely
            outcome.set_exception(RuntimeError(repr(error)))
        except BaseException as error:  # noqa: BLE001 (raised again in the caller)
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)
