"""Model names, as in CHANCERY_MODEL."""

import re
from dataclasses import dataclass

from core.model.port import ModelFailure

_PATH = r"\w[\w.\-]*(?:[/:@]\w[\w.\-]*)*"
_SHAPES = {
    "ollama": _PATH,
    "hf": r"\w[\w.\-]*/\w[\w.\-]*",
    "mistral": _PATH,
    "gemini": r"(?:models/)?\w[\w.\-]*",
    "openai": r"\S+",  # llama.cpp and vLLM name a model by its file's path
}


@dataclass(frozen=True)
class ModelName:
    provider: str
    model: str

    @classmethod
    def parse(cls, text: str) -> "ModelName":
        provider, _, model = text.strip().partition(":")
        shape = _SHAPES.get(provider.lower())
        if shape is None or len(model) > 200 or not re.fullmatch(shape, model, re.ASCII):
            raise ModelFailure("model-bad-name", name=text[:80])
        return cls(provider.lower(), model)

    def __str__(self) -> str:
        return f"{self.provider}:{self.model}"

    @property
    def in_ollama(self) -> bool:
        return self.provider in ("ollama", "hf")

    @property
    def tag(self) -> str:
        """What Ollama calls it."""
        return f"{self.model.lower()}:chancery" if self.provider == "hf" else self.model
