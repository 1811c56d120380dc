from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from core.model.roles import Agent


@dataclass(frozen=True)
class ModelSettings:
    home: Path
    default: str | None = None  # None: chosen for the hardware
    ollama_hosts: tuple[str, ...] = ()
    mistral_keys: tuple[str, ...] = field(default=(), repr=False)
    google_keys: tuple[str, ...] = field(default=(), repr=False)
    openai_keys: tuple[str, ...] = field(default=(), repr=False)
    mistral_url: str | None = None  # ends in /v1
    gemini_url: str | None = None
    openai_url: str | None = None  # ends in /v1
    context_tokens: int = 8192
    concurrency: int = 4  # calls in flight per host
    timeout: float = 600  # seconds of silence from the model
    patience: float = 5  # seconds that `open` waits on a question, a download or an import
    usual_ollama: str | None = "http://127.0.0.1:11434"  # looked at when no host is set; None: do not look
    hub_url: str | None = None  # None: HF_ENDPOINT, or huggingface.co
    roles: Mapping[Agent, str] = field(default_factory=dict)  # the models of those that have their own
    check_seconds: float = 5  # between checks of an Ollama's health
    fallback: str | None = None
    time_zone: str = "UTC"  # for saying until when a key rests

    @property
    def has_several(self) -> bool:
        return bool(self.roles or self.fallback)
