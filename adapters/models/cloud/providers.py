"""The table of providers. A provider's library is imported when its first model is opened."""

import asyncio
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from adapters.addresses import web_address
from adapters.models.cloud.account import Account
from adapters.models.cloud.keys import KeyRing
from adapters.models.names import ModelName
from adapters.models.settings import ModelSettings
from adapters.models.streaming import Gate
from core.model.port import LostKey, ModelFailure
from core.peers import Peers

if TYPE_CHECKING:
    from adapters.models.cloud.base import HostedModel


@dataclass(frozen=True)
class _Provider:
    model_class: str
    company: str
    url: str
    key_setting: str


_PROVIDERS = {
    "mistral": _Provider("mistral:MistralModel", "Mistral", "https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    "gemini": _Provider(
        "gemini:GeminiModel", "Google", "https://generativelanguage.googleapis.com", "GOOGLE_API_KEY"
    ),
    "openai": _Provider("openai:OpenAIModel", "OpenAI", "https://api.openai.com/v1", "OPENAI_API_KEY"),
}


def key_setting(name: str) -> str | None:
    """The variable that holds the key for a model of this name, if it takes one."""
    provider = _PROVIDERS.get(name.partition(":")[0].lower())
    return provider.key_setting if provider else None


class Providers:
    def __init__(self, settings: ModelSettings, peers: Peers | None = None) -> None:
        self.watchers: list[Callable[[LostKey], None]] = []
        self._settings = settings
        keys = {
            "mistral": settings.mistral_keys,
            "gemini": settings.google_keys,
            "openai": settings.openai_keys,
        }
        self._rings = {
            name: KeyRing(keys[name], provider.key_setting, settings.time_zone, peers, self._report)
            for name, provider in _PROVIDERS.items()
        }
        self._gates = {name: Gate(settings.concurrency, settings.timeout) for name in _PROVIDERS}

    async def open(self, name: ModelName) -> "HostedModel":
        """Makes no network call."""
        return await asyncio.to_thread(self._build, name, self._account(name))

    async def check(self, name: ModelName) -> None:
        model = await self.open(name)
        try:
            await model.check()
        finally:
            await model.close()

    def _build(self, name: ModelName, account: Account) -> "HostedModel":
        kind: type[HostedModel] = pkgutil.resolve_name(
            f"{__package__}.{_PROVIDERS[name.provider].model_class}"
        )
        return kind(name, account, self._settings.context_tokens, self._gates[name.provider])

    def _account(self, name: ModelName) -> Account:
        provider, settings = _PROVIDERS[name.provider], self._settings
        urls = {"mistral": settings.mistral_url, "gemini": settings.gemini_url, "openai": settings.openai_url}
        url, ring = urls[name.provider], self._rings[name.provider]
        own_server = name.provider == "openai" and bool(url) and str(url).rstrip("/") != provider.url
        if not ring.keys[0].secret and not own_server:
            raise ModelFailure("model-no-key", name=str(name), setting=provider.key_setting)
        sendable = [key for key in ring.keys if key.secret.isascii() and key.secret.isprintable()]
        for key in ring.keys:
            if key not in sendable:  # no header can carry it
                ring.drop(key)
        if not sendable:
            raise ModelFailure("model-key-refused", name=str(name))
        if url and web_address(url) is None:
            raise ModelFailure("model-bad-address", setting=f"{provider.company} URL")
        return Account(
            url or provider.url, sendable[0].secret, None if own_server else provider.company, ring
        )

    def _report(self, lost: LostKey) -> None:
        for hear in self.watchers:
            hear(lost)
