"""Runs the decoding off the event loop. Pillow is imported there, with the first picture."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pkgutil import resolve_name
from typing import cast

from core.images.service import Developed
from core.model.port import Picture

_THREAD = ThreadPoolExecutor(1, "pictures")  # one at a time, since a decoded picture can take 160 MB


class PillowDarkroom:
    async def develop(self, name: str, content: bytes) -> Developed:
        return cast(Developed, await _run("for_model", name, content))

    async def check(self, name: str, content: bytes) -> Picture:
        return cast(Picture, await _run("for_chat", name, content))


async def _run(function: str, name: str, content: bytes) -> object:
    def decode() -> object:
        found: Callable[[str, bytes], object] = resolve_name(f"adapters.images.decoding:{function}")
        return found(name, content)

    return await asyncio.get_running_loop().run_in_executor(_THREAD, decode)
