"""Downloads a Whisper model from Hugging Face."""

import logging
from collections.abc import Callable
from pathlib import Path

from adapters.embeddings.folder import described
from adapters.models.http import HubUnreachable
from adapters.models.hub.repository import Repository, bytes_left, open_repository
from adapters.models.names import ModelName
from adapters.models.setup import require_room, size
from adapters.speech.folder import CONVERTED, files_among
from core.model.port import ModelDown, ModelFailure
from core.texts import Phrase

log = logging.getLogger(__name__)


async def download(name: str, folder: Path, report: Callable[[Phrase], None]) -> Path:
    """Into a folder beside `folder`, where an interrupted download is continued."""
    try:
        async with open_repository(ModelName("hf", name)) as repository:
            return await _fetch(repository, folder, report)
    except HubUnreachable:
        raise ModelDown("speech-hub-unreachable", name=name) from None


async def _fetch(repository: Repository, folder: Path, report: Callable[[Phrase], None]) -> Path:
    name, target = repository.name.model, folder.with_name(f"{folder.name}.{repository.revision}.part")
    files = await repository.files(files_among(repository.names, name))
    total, left = sum(file.size for file in files), bytes_left(files, target)
    require_room(target, left + 0.6 * total, name)  # its converted copy is about half as large
    await repository.download(files[:1], target)
    if files[-1].name != CONVERTED and described(target, "config.json").get("model_type") != "whisper":
        raise ModelFailure("speech-no-whisper", name=name)

    def advance(had: int) -> None:
        percent = min(99, 100 * had // max(total, 1))
        report(Phrase("model-downloading", name=name, percent=percent, size=size(total)))

    log.warning("%s", Phrase("speech-downloading", name=name, size=size(left)).plain())
    await repository.download(files, target, advance)
    return target
