"""Calls a function in a child process, which unlike a thread can be stopped and gives its memory back."""

import asyncio
import faulthandler
import logging
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal

import psutil

from core.texts import Phrase, Refusal

log = logging.getLogger(__name__)

_WATCH_SECONDS = 0.1
_PACKAGES = str(Path(__file__).parents[1])


class ChildFailed(Exception):
    def __init__(self, exceeded: Literal["time", "memory"] | None = None) -> None:
        self.exceeded = exceeded  # None if it crashed, which is logged


class Children:
    def __init__(self, purpose: str, *, at_once: int, megabytes: int) -> None:
        """`purpose` is shown in the list of processes."""
        self._purpose, self._megabytes = purpose, megabytes
        self._slots = asyncio.Semaphore(at_once)

    async def call(self, function: str, *arguments: object, seconds: float) -> Any:
        """`function` is `module:name`. Raises its Refusal, or ChildFailed."""
        async with self._slots:
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__, self._purpose),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": _PACKAGES},
            )
            exchange = asyncio.create_task(child.communicate(pickle.dumps((function, arguments, seconds))))
            try:
                await self._watch(child.pid, exchange, seconds)
            finally:
                if child.returncode is None:
                    with suppress(ProcessLookupError):
                        child.kill()
                answer, errors = await exchange
        if child.returncode:
            log.error(
                "%s ended with status %s:\n%s", function, child.returncode, errors.decode(errors="replace")
            )
            raise ChildFailed
        result = pickle.loads(answer)
        if isinstance(result, Phrase):
            raise Refusal(result.name, **result.arguments)
        return result

    async def _watch(self, pid: int, exchange: asyncio.Task[tuple[bytes, bytes]], seconds: float) -> None:
        """Memory is watched from outside, since not every system enforces a limit on it."""
        try:
            async with asyncio.timeout(seconds):
                while not exchange.done():
                    with suppress(psutil.NoSuchProcess):
                        if psutil.Process(pid).memory_info().rss > self._megabytes * 2**20:
                            raise ChildFailed("memory")
                    await asyncio.wait([exchange], timeout=_WATCH_SECONDS)
        except TimeoutError:
            raise ChildFailed("time") from None


def _serve() -> None:
    function, arguments, seconds = pickle.load(sys.stdin.buffer)
    faulthandler.dump_traceback_later(seconds + 10, exit=True)  # in case the bot is gone and cannot kill it
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as answer:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever a library prints is not the answer
        try:
            result = resolve_name(function)(*arguments)
        except Refusal as refusal:
            result = refusal.phrase
        pickle.dump(result, answer)


if __name__ == "__main__":
    _serve()
