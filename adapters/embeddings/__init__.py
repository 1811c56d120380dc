"""Embedding models: from Hugging Face, from a folder, or in Ollama. `embedder_for` is the way in."""

from collections.abc import Callable
from pathlib import Path

from adapters.embeddings.local import LocalEmbedder
from adapters.embeddings.ollama import OllamaEmbedder
from adapters.models.ollama.service import OllamaService
from core.search.records import Embedder
from core.texts import Phrase


def embedder_for(
    setting: str, home: Path, ollama: OllamaService, say: Callable[[Phrase], None], threads: int
) -> Embedder | None:
    """Nothing is loaded or fetched until the first search."""
    if setting.lower() == "off":
        return None
    if setting.lower().startswith("ollama:"):
        return OllamaEmbedder(setting, ollama, say)
    return LocalEmbedder(setting, home / "embeddings", say, threads)
