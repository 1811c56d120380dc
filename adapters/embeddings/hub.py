"""Downloads an embedding model from Hugging Face."""

import asyncio
import re
from collections.abc import Callable
from pathlib import Path

from adapters.embeddings.folder import DESCRIPTIONS, weights_among
from adapters.locking import locked
from adapters.models.hub.repository import Repository, bytes_left, open_repository
from adapters.models.names import ModelName
from adapters.models.setup import require_room, size
from core.model.port import ModelFailure
from core.texts import Phrase


async def download(name: str, folder: Path, say: Callable[[Phrase], None]) -> None:
    """The folder gets its name only when it is complete. An interrupted download is continued."""
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name, re.ASCII):
        raise ModelFailure("search-bad-name", name=name[:80])
    async with locked(folder.parent / "lock"):
        if await asyncio.to_thread(folder.is_dir):  # fetched by whoever held the lock
            return
        async with open_repository(ModelName("hf", name)) as repository:
            partial = await _fetch(repository, folder, say)
        await asyncio.to_thread(partial.rename, folder)


async def _fetch(repository: Repository, folder: Path, say: Callable[[Phrase], None]) -> Path:
    name, partial = repository.name.model, folder.with_name(f"{folder.name}.{repository.revision}.part")
    await repository.download(await repository.files(["config.json"]), partial)  # it decides on the weights
    files = await repository.files([*DESCRIPTIONS, *weights_among(repository.names, partial, name)])
    left = bytes_left(files, partial)
    require_room(partial, left, name)
    say(Phrase("search-downloading", name=name, size=size(left)))
    await repository.download(files, partial)
    return partial
