"""Downloads a repository's weights and has Ollama convert them."""

import asyncio
import re
import shutil
from contextlib import aclosing
from pathlib import Path

from adapters.json_objects import Json, json_object
from adapters.models.http import ModelMissing
from adapters.models.hub.repository import Repository, blocks_of, bytes_left
from adapters.models.hub.templates import ChatFormat, recognise
from adapters.models.ollama.api import OllamaApi, OllamaError
from adapters.models.ollama.private import PrivateOllama
from adapters.models.setup import Setup, require_room
from core.model.port import ModelDown, ModelFailure
from core.texts import Phrase

_WEIGHTS = re.compile(r"model(-\d+-of-\d+)?\.safetensors")
_DESCRIPTIONS = (
    "added_tokens.json",
    "config.json",
    "generation_config.json",
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer.model",
    "tokenizer_config.json",
)
_QUANTISE_ABOVE = 10**9  # bytes; smaller models are fast enough, and lose too much
_SERVER_COPIES = 2.4  # at the peak the server holds the original, its conversion and the quantised model


async def chat_format_of(repository: Repository) -> ChatFormat:
    """Refuses a repository that cannot be imported."""
    name = repository.name
    if not any(map(_WEIGHTS.fullmatch, repository.names)):
        raise ModelMissing("model-no-weights", name=str(name), repository=name.model)
    for file in ("chat_template.jinja", "chat_template.json", "tokenizer_config.json"):
        if file in repository.names:
            content = await repository.read(file)
            jinja = content.decode(errors="replace")
            if file.endswith(".json"):
                jinja = str((json_object(content) or {}).get("chat_template"))
            if known := recognise(jinja):
                return known
    raise ModelFailure("model-unknown-format", name=str(name))


async def import_model(
    repository: Repository, downloads: Path, api: OllamaApi, private: PrivateOllama | None, setup: Setup
) -> None:
    name = str(repository.name)
    chat_format = await chat_format_of(repository)
    files = await repository.files([*_DESCRIPTIONS, *filter(_WEIGHTS.fullmatch, repository.names)])
    revisions = downloads / repository.name.model.replace("/", "--")
    folder = revisions / repository.revision
    total = sum(file.size for file in files)
    left = bytes_left(files, folder)
    require_room(downloads, left + (total * _SERVER_COPIES if private else 0), name)
    if left > 0:
        await setup.agree(name, left)
    with setup.download(name, total) as advance:
        digests = await repository.download(files, folder, advance)
    body: Json = {
        "model": repository.name.tag,
        "files": {file: f"sha256:{digest}" for file, digest in digests.items()},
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
