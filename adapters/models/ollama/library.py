"""Downloads from Ollama's library. The server does the fetching, and resumes what was interrupted."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import aclosing

from adapters.models.http import ModelMissing
from adapters.models.names import ModelName
from adapters.models.ollama.api import OllamaApi, OllamaError, whole
from adapters.models.setup import NoRoom
from core.model.port import ModelDown, ModelFailure

log = logging.getLogger(__name__)

_STALL = 300  # seconds without a line; checking a large file's digest is silent
_ATTEMPTS = 3


class LibraryUnreachable(ModelFailure):
    """The server cannot get to the library."""


async def measure(api: OllamaApi, name: ModelName, seconds: float = 15) -> tuple[int, int]:
    """The bytes of a model's weights, and how many are already here.

    Ollama tells a size only by starting the download, so this starts one and drops it.
    """
    try:
        async with asyncio.timeout(seconds), aclosing(api.stream("/api/pull", {"model": name.tag})) as lines:
            async for line in lines:
                if total := whole(line.get("total")):
                    return total, whole(line.get("completed"))
    except TimeoutError:
        raise LibraryUnreachable("model-library-unreachable", name=str(name)) from None
    except OllamaError as error:
        log.warning("The library did not give %s: %s", name, error)
        if error.status in (400, 404, 405) or "does not exist" in error.said or "not found" in error.said:
            raise ModelMissing("model-unknown", name=str(name)) from None
        if "newer version" in error.said:
            raise ModelMissing("model-needs-newer-ollama", name=str(name)) from None
        raise LibraryUnreachable("model-library-unreachable", name=str(name)) from None
    return 0, 0


async def pull(api: OllamaApi, name: ModelName, advance: Callable[[int], None]) -> None:
    for attempt in range(_ATTEMPTS):
        await asyncio.sleep(attempt)
        try:
            if await _pull_once(api, name, advance):
                return
        except (OllamaError, TimeoutError) as error:
            log.warning("The download of %s broke off: %r", name, error)
            if "no space left" in str(error):
                raise NoRoom("model-server-disk-full", name=str(name)) from None
    raise ModelDown("model-download-failed", name=str(name))


async def _pull_once(api: OllamaApi, name: ModelName, advance: Callable[[int], None]) -> bool:
    layers: dict[str, int] = {}
    succeeded = False
    async with (
        asyncio.timeout(_STALL) as limit,
        aclosing(api.stream("/api/pull", {"model": name.tag})) as lines,
    ):
        async for line in lines:
            limit.reschedule(asyncio.get_running_loop().time() + _STALL)
            if line.get("total"):
                layers[str(line.get("digest"))] = whole(line.get("completed"))
                advance(sum(layers.values()))
            succeeded = line.get("status") == "success"
    return succeeded
