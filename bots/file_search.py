"""Search in files, with no database: it waits for the vectors, and keeps them in the data folder."""

import hashlib
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from dotenv import load_dotenv
from pydantic import ValidationError

from adapters.terminal.screen import Screen
from bots.home import prepare
from bots.settings.language import terminal_language
from bots.settings.search import SearchSettings
from core.documents.numbers import citation
from core.documents.tree import Document, Kind, Section
from core.search.clauses import operative
from core.search.service import Hit, Search
from core.texts import Refusal


@dataclass(frozen=True)
class FileSearch:
    search: Search

    async def find(self, file: Path, document: Document, question: str, limit: int = 5) -> list[Hit]:
        return await self.search.find(_identity(file), operative(document), question, limit)


@asynccontextmanager
async def file_search() -> AsyncIterator[FileSearch]:
    """Its notices go to standard error."""
    load_dotenv(".env")  # for HF_TOKEN and proxies
    try:
        settings = SearchSettings()
    except ValidationError as error:
        raise Refusal("search-bad-setting", problem=error.errors()[0]["msg"]) from error
    if settings.embeddings.lower() == "off":
        yield FileSearch(Search())
        return
    from adapters.embeddings import embedder_for
    from adapters.embeddings.files import VectorFiles
    from adapters.models import ModelSettings, hardware
    from adapters.models.ollama.service import OllamaService
    from adapters.models.setup import Setup

    prepare(settings.home)
    screen = Screen(terminal_language())
    usual = None if settings.private_ollama else ModelSettings.usual_ollama
    hosts = ModelSettings(settings.home, ollama_hosts=settings.ollama_host, usual_ollama=usual)
    ollama = OllamaService(hosts, Setup(screen, {}), hardware.detect)
    embedder = embedder_for(settings.embeddings, settings.home, ollama, screen.say, os.cpu_count() or 1)
    search = Search(embedder, VectorFiles(settings.home / "vectors"), screen.say, patient=True)
    try:
        yield FileSearch(search)
    finally:
        await search.close()
        await ollama.close()


def number_of(document: Document, unit: Section) -> str:
    """An annex is cited with its word, since an article may bear the same number."""
    return citation(document, unit) if unit.kind is Kind.ANNEX else unit.number


def _identity(file: Path) -> int:
    return int.from_bytes(hashlib.sha256(os.fsencode(file.resolve())).digest()[:8])
