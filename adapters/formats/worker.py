"""Reads and writes files in a child process, where a slow or hostile one cannot hold up the chats."""

import asyncio
import faulthandler
import logging
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

import psutil

from adapters.formats import TEXT, identify, read
from core.documents.files import Export, Imported
from core.texts import Phrase, Refusal

if TYPE_CHECKING:
    from core.conversation.drawing import Drawing

log = logging.getLogger(__name__)

_SMALL_TEXT = 64 * 2**10  # parsed in less time than a process takes to start
_WATCH_SECONDS = 0.1
_PACKAGES = str(Path(__file__).parents[2])


class FormatWorker:
    def __init__(self, *, at_once: int = 3, seconds: float = 180, megabytes: int = 2048) -> None:
        self._slots = asyncio.Semaphore(at_once)
        self._seconds = seconds
        self._megabytes = megabytes

    async def read(self, name: str, content: bytes) -> Imported:
        if await asyncio.to_thread(identify, name, content) is TEXT and len(content) <= _SMALL_TEXT:
            return await asyncio.to_thread(read, name, content)
        return cast(Imported, await self._run(name, "adapters.formats:read", name, content))

    async def write(self, export: Export) -> bytes:
        return cast(bytes, await self._run(export.document.title, "adapters.formats.writing:write", export))

    async def draw(self, drawing: "Drawing") -> bytes:
        return cast(bytes, await self._run(drawing.title, "adapters.formats.picture:draw", drawing))

    async def _run(self, name: str, function: str, *arguments: object) -> object:
        async with self._slots:
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": _PACKAGES},
            )
            exchange = asyncio.create_task(
                child.communicate(pickle.dumps((function, arguments, self._seconds)))
            )
            try:
                await self._watch(name, child.pid, exchange)
            finally:
                if child.returncode is None:
                    with suppress(ProcessLookupError):
                        child.kill()
                answer, errors = await exchange
        if child.returncode:
            log.error(
                "%s ended with status %s:\n%s", function, child.returncode, errors.decode(errors="replace")
            )
            raise Refusal("read-failed", file=name)
        result = pickle.loads(answer)
        if isinstance(result, Phrase):
            raise Refusal(result.name, **result.arguments)
        return result

    async def _watch(self, name: str, pid: int, exchange: asyncio.Task[tuple[bytes, bytes]]) -> None:
        """Memory is watched from outside, since not every system enforces a limit on it."""
        try:
            async with asyncio.timeout(self._seconds):
                while not exchange.done():
                    with suppress(psutil.NoSuchProcess):
                        if psutil.Process(pid).memory_info().rss > self._megabytes * 2**20:
                            raise Refusal("read-out-of-memory", file=name, megabytes=self._megabytes)
                    await asyncio.wait([exchange], timeout=_WATCH_SECONDS)
        except TimeoutError:
            raise Refusal("read-out-of-time", file=name, seconds=self._seconds) from None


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
