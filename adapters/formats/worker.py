"""Reads and writes files in a child process, where a slow or hostile one cannot hold up the chats."""

import asyncio
from typing import TYPE_CHECKING, cast

from adapters.children import ChildFailed, Children
from adapters.formats import TEXT, identify, read
from core.documents.files import Export, Imported
from core.texts import Refusal

if TYPE_CHECKING:
    from core.conversation.drawing import Drawing

_SMALL_TEXT = 64 * 2**10  # parsed in less time than a process takes to start


class FormatWorker:
    def __init__(self, *, at_once: int = 3, seconds: float = 180, megabytes: int = 2048) -> None:
        self._children = Children(__name__, at_once=at_once, megabytes=megabytes)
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
        try:
            return await self._children.call(function, *arguments, seconds=self._seconds)
        except ChildFailed as failure:
            if failure.exceeded == "time":
                raise Refusal("read-out-of-time", file=name, seconds=self._seconds) from None
            if failure.exceeded == "memory":
                raise Refusal("read-out-of-memory", file=name, megabytes=self._megabytes) from None
            raise Refusal("read-failed", file=name) from None
