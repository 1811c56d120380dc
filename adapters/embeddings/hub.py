"""Downloads an embedding model from Hugging Face."""

import asyncio
import re
from collections.abc import Callable
from pathlib import Path

from adapters.embeddings.folder import DESCRIPTIONS, weights_among
from adapters.models.http import ModelMissing
from adapters.models.hub.repository import Repository, hub_client, size_on_disk
from adapters.models.names import ModelName
from adapters.models.setup import locked, require_room, size
from core.model.port import ModelFailure
from core.texts import Phrase


async def download(name: str, folder: Path, say: Callable[[Phrase], None]) -> None:
    """The folder gets its name only when it is complete. An interrupted download is continued."""
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name, re.ASCII):
        raise ModelFailure("search-bad-name", name=name[:80])
    async with locked(folder.parent / "lock"):
        if await asyncio.to_thread(folder.is_dir):  # fetched by whoever held the lock
            return
        async with await asyncio.to_thread(hub_client, None) as client:
            partial = await _Embeddings(ModelName("hf", name), client).fetch(folder, say)
        await asyncio.to_thread(partial.rename, folder)


class _Embeddings(Repository):
    async def fetch(self, folder: Path, say: Callable[[Phrase], None]) -> Path:
        try:
            await self.look_up()
        except ModelMissing:  # it also refuses a repository without safetensors, but ONNX will do here
            if not self._names:
                raise
        name, partial = self.name.model, folder.with_name(f"{folder.name}.{self.revision}.part")
        (partial / "onnx").mkdir(parents=True, exist_ok=True)
        (partial / "1_Pooling").mkdir(exist_ok=True)
        if "config.json" in self._names:  # it decides which weights are needed
            await self.download(await self._file("config.json"), partial / "config.json", lambda _: None)
        wanted = [*DESCRIPTIONS, *weights_among(self._names, partial, name)]
        files = [await self._file(one) for one in wanted if one in self._names]
        left = sum(file.size - size_on_disk(partial / file.name) for file in files)
        require_room(partial, left, name)
        say(Phrase("search-downloading", name=name, size=size(left)))
        for file in files:
            await self.download(file, partial / file.name, lambda _: None)
        return partial
