"""Downloads a Whisper model from Hugging Face."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from adapters.embeddings.folder import described
from adapters.models.http import HubUnreachable, ModelMissing
from adapters.models.hub.repository import Repository, hub_client, size_on_disk
from adapters.models.names import ModelName
from adapters.models.setup import require_room, size
from adapters.speech.folder import CONVERTED, files_among
from core.model.port import ModelDown, ModelFailure
from core.texts import Phrase

log = logging.getLogger(__name__)


async def download(name: str, folder: Path, report: Callable[[Phrase], None]) -> Path:
    """Into a folder beside `folder`, where an interrupted download is continued."""
    try:
        async with await asyncio.to_thread(hub_client, None) as client:
            return await _Whisper(ModelName("hf", name), client).fetch(folder, report)
    except HubUnreachable:
        raise ModelDown("speech-hub-unreachable", name=name) from None


class _Whisper(Repository):
    async def fetch(self, folder: Path, report: Callable[[Phrase], None]) -> Path:
        try:
            await self.look_up()
        except ModelMissing:  # it also refuses a repository without safetensors, but a converted one will do
            if not self._names:
                raise
        name, target = self.name.model, folder.with_name(f"{folder.name}.{self.revision}.part")
        files = [await self._file(one) for one in files_among(self._names, name)]
        total = sum(file.size for file in files)
        left = total - sum(size_on_disk(target / file.name) for file in files)
        require_room(target, left + 0.6 * total, name)  # its converted copy is about half as large
        await self.download(files[0], target / files[0].name, lambda _: None)
        if files[-1].name != CONVERTED and described(target, "config.json").get("model_type") != "whisper":
            raise ModelFailure("speech-no-whisper", name=name)

        def advance(before: int, had: int) -> None:
            percent = min(99, 100 * (before + had) // max(total, 1))
            report(Phrase("model-downloading", name=name, percent=percent, size=size(total)))

        log.warning("%s", Phrase("speech-downloading", name=name, size=size(left)).plain())
        for number, file in enumerate(files):
            before = sum(one.size for one in files[:number])
            await self.download(file, target / file.name, partial(advance, before))
        return target
