"""Downloads a repository's weights and has Ollama convert them."""

import asyncio
import shutil
from contextlib import aclosing
from pathlib import Path

from adapters.models.http import Json
from adapters.models.hub.repository import RemoteFile, Repository, blocks_of, size_on_disk
from adapters.models.ollama.api import OllamaApi, OllamaError
from adapters.models.ollama.private import PrivateOllama
from adapters.models.setup import Setup, require_room
from core.model.port import ModelDown, ModelFailure
from core.texts import Phrase

_QUANTISE_ABOVE = 10**9  # bytes; smaller models are fast enough, and lose too much
_SERVER_COPIES = 2.4  # at the peak the server holds the original, its conversion and the quantised model


async def import_model(
    repository: Repository, downloads: Path, api: OllamaApi, private: PrivateOllama | None, setup: Setup
) -> None:
    name = str(repository.name)
    chat_format = await repository.template()
    files = await repository.files()
    revisions = downloads / repository.name.model.replace("/", "--")
    folder = revisions / repository.revision
    total = sum(file.size for file in files)
    left = total - sum(size_on_disk(folder / file.name) for file in files)
    require_room(downloads, left + (total * _SERVER_COPIES if private else 0), name)
    if left > 0:
        await setup.agree(name, left)
    digests = await _download(repository, files, folder, setup)
    body: Json = {
        "model": repository.name.tag,
        "files": digests,
        "template": chat_format.template,
        "parameters": {"stop": list(chat_format.stop)},
    }
    if total > _QUANTISE_ABOVE:
        body["quantize"] = "q4_K_M"
    importing = Phrase("model-importing", name=name)
    setup.say(importing)
    with setup.slow(importing):
        try:
            await _create(api, body, folder, name)
        except OllamaError as error:
            await _tidy(revisions, private)
            raise ModelFailure("model-import-failed", name=name, reason=error.said) from None
        await _tidy(revisions, private)


async def _download(
    repository: Repository, files: list[RemoteFile], folder: Path, setup: Setup
) -> dict[str, str]:
    await asyncio.to_thread(folder.mkdir, parents=True, exist_ok=True)
    digests = {}
    before = 0
    with setup.download(str(repository.name), sum(file.size for file in files)) as advance:

        def grown(size: int) -> None:
            advance(before + size)

        for file in files:
            digests[file.name] = "sha256:" + await repository.download(file, folder / file.name, grown)
            before += file.size
    return digests


async def _create(api: OllamaApi, body: Json, folder: Path, name: str) -> None:
    for file, digest in body["files"].items():
        await api.upload(digest, blocks_of(folder / file))
    async with aclosing(api.stream("/api/create", body)) as lines:
        if "success" not in [line.get("status") async for line in lines]:
            raise ModelDown("model-broke-off", name=name)


async def _tidy(download: Path, private: PrivateOllama | None) -> None:
    await asyncio.to_thread(shutil.rmtree, download, ignore_errors=True)
    if private:  # any other server does this itself when it next starts
        await asyncio.to_thread(private.sweep)
