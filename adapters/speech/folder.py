"""A Whisper model's files: as OpenAI publishes them, or already converted for CTranslate2."""

import re
from collections.abc import Collection

from core.model.port import ModelFailure

CONVERTED = "model.bin"
WEIGHTS = re.compile(r"model(-\d+-of-\d+)?\.safetensors")
_VOCABULARIES = ("vocabulary.json", "vocabulary.txt")
_DESCRIPTIONS = ("config.json", "generation_config.json", "tokenizer.json")


def files_among(names: Collection[str], model: str) -> list[str]:
    """Those that are needed, the small ones first."""
    vocabularies = [name for name in _VOCABULARIES if name in names]
    if vocabularies and CONVERTED in names and "config.json" in names:
        return ["config.json", *vocabularies, CONVERTED]
    weights = sorted(filter(WEIGHTS.fullmatch, names))
    if not weights or not all(name in names for name in _DESCRIPTIONS):
        raise ModelFailure("speech-no-whisper", name=model)
    return [*_DESCRIPTIONS, *weights]
