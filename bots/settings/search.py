"""Search by meaning."""

from pydantic import Field

from bots.settings.models import OllamaSettings


class SearchSettings(OllamaSettings):
    """All that a search in a file needs, so that it does not fail on another setting."""

    embeddings: str = Field(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="The model for [search](search.md) by meaning: its name on Hugging Face, a folder or"
        " `ollama:NAME`. `off` searches by words alone.",
    )
