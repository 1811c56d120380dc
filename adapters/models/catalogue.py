"""Which model to use when none is configured. Every list is best first, for prose in English and Russian."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from adapters.models.hardware import Hardware
from adapters.models.names import ModelName
from adapters.models.ollama.api import Installed

GB = 10**9
WEAK_BELOW = 1.9 * GB  # about three billion parameters at four bits

_CPU_CEILING = 5.5 * GB  # a larger model would fit in RAM but keep people waiting for minutes
_SPECIALISTS = re.compile(r"embed|rerank|minilm|bge-|guard|shield|ocr|code|sql|llava|moondream|[-:]base\b")


@dataclass(frozen=True)
class Candidate:
    name: ModelName
    gigabytes: float  # as Ollama stores it
    since: tuple[int, ...] = ()  # the first Ollama that loads it


def _library(tag: str, gigabytes: float, *since: int) -> Candidate:
    return Candidate(ModelName("ollama", tag), gigabytes, since)


LIBRARY = (
    _library("gemma4:26b", 18, 0, 20),
    _library("gemma4:12b", 7.6, 0, 30, 3),
    _library("gemma3:27b", 17, 0, 6),
    _library("qwen3.5:9b", 6.6, 0, 17, 5),
    _library("gemma3:12b", 8.1, 0, 6),
    _library("qwen3.5:4b", 3.4, 0, 17, 5),
    _library("gemma3:4b", 3.3, 0, 6),
    _library("qwen3.5:2b", 2.7, 0, 17, 5),
    _library("qwen2.5:3b", 1.9),
    _library("qwen2.5:1.5b", 1.0),
)

# Ungated, Apache-licensed, and of the architectures that Ollama converts from safetensors.
HUB = (
    Candidate(ModelName("hf", "Qwen/Qwen2.5-7B-Instruct"), 4.7),
    Candidate(ModelName("hf", "Qwen/Qwen2.5-1.5B-Instruct"), 1.0),
    Candidate(ModelName("hf", "HuggingFaceTB/SmolLM2-1.7B-Instruct"), 1.1),
    Candidate(ModelName("hf", "HuggingFaceTB/SmolLM2-135M-Instruct"), 0.3),
)


def memory_needed(weights: float, window: int) -> float:
    return 1.1 * weights + 0.7 * GB + 0.8 * GB * window / 8192


def suitable(
    candidates: Iterable[Candidate], hardware: Hardware | None, version: tuple[int, ...] | None, window: int
) -> list[ModelName]:
    """Those that load and fit, or else the smallest. Unknown hardware is taken to be modest."""
    budget = max(hardware.gpu_memory, min(0.6 * hardware.ram, _CPU_CEILING)) if hardware else _CPU_CEILING
    loadable = [candidate for candidate in candidates if version is None or version >= candidate.since]
    fitting = [one for one in loadable if memory_needed(one.gigabytes * GB, window) <= budget]
    return [candidate.name for candidate in fitting or loadable[-1:]]


def rank_installed(models: Iterable[Installed], hardware: Hardware | None, window: int) -> list[Installed]:
    """General local models that the memory can hold: those that run fast first, then by merit and size."""
    merit = {candidate.name.tag: len(LIBRARY) - place for place, candidate in enumerate(LIBRARY)}
    room = hardware.vram + 0.8 * hardware.ram if hardware else float("inf")
    fast = max(hardware.gpu_memory, 1.5 * _CPU_CEILING) if hardware else float("inf")

    def rank(model: Installed) -> tuple[bool, bool, int, int]:
        quick = memory_needed(model.size, window) <= fast
        if not quick:
            return not is_weak(model.size), False, 0, -model.size
        return not is_weak(model.size), True, merit.get(model.tag, 0), model.size

    general = [model for model in models if not model.cloud and not _SPECIALISTS.search(model.tag.lower())]
    fitting = [model for model in general if memory_needed(model.size, window) <= room]
    return sorted(fitting, key=rank, reverse=True)


def is_weak(size: int) -> bool:
    return 0 < size < WEAK_BELOW
