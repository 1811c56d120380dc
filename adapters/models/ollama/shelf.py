"""The models of the Ollamas in use: finds one, fetching it first if need be."""

import asyncio

from adapters.locking import locked
from adapters.models.http import ModelMissing
from adapters.models.names import ModelName
from adapters.models.ollama import library
from adapters.models.ollama.api import (
    Facts,
    Installed,
    OllamaApi,
    OllamaUnreachable,
    is_cloud_tag,
    plain_tag,
    same_tag,
)
from adapters.models.ollama.chat import OllamaModel
from adapters.models.ollama.host import OllamaHost
from adapters.models.ollama.service import OllamaService
from adapters.models.settings import ModelSettings
from adapters.models.setup import Setup, require_room
from core.model.port import ModelDown, ModelFailure
from core.model.roles import Agent
from core.texts import Phrase


class Shelf:
    def __init__(self, settings: ModelSettings, service: OllamaService) -> None:
        self._settings = settings
        self._service = service
        self._downloads = settings.home / "downloads"

    async def take(self, name: ModelName, setup: Setup) -> OllamaModel:
        if model := await self.at_hand(name):
            return model
        setup.respect_refusal(str(name))
        await self._fetch(name, setup)
        if model := await self.at_hand(name):
            return model
        raise ModelMissing("model-unknown", name=str(name))

    async def at_hand(self, name: ModelName) -> OllamaModel | None:
        """None if it would have to be fetched."""
        await self._service.connect()
        if not (found := await self._find_anywhere(name)):
            return None
        installed = min((one for one, _ in found), key=lambda one: one.cloud)
        windows = (facts.window for one, facts in found if facts.window and one.cloud == installed.cloud)
        model = OllamaModel(name, installed, min([self._settings.context_tokens, *windows]), self._service)
        model.forms_since = max(facts.forms_since for _, facts in found)
        model.named_for_vision = self._settings.roles.get(Agent.VISION, "").lower() == model.name.lower()
        return model

    async def check(self, name: ModelName) -> None:
        """Raises ModelFailure if the model is neither here nor to be had. An outage proves nothing."""
        try:
            api = await self._service.connect_without_installing()
            if api and await self._find_anywhere(name):
                return
            if name.provider == "hf":
                from adapters.models.hub.importing import chat_format_of
                from adapters.models.hub.repository import open_repository

                async with open_repository(name, self._settings.hub_url) as repository:
                    await chat_format_of(repository)
            elif api:
                await library.measure(api, name)
        except ModelDown:
            return

    async def _find_anywhere(self, name: ModelName) -> list[tuple[Installed, Facts]]:
        async def find(host: OllamaHost) -> tuple[Installed, Facts] | ModelFailure | None:
            try:
                found = await self._find(host.api, name)
            except ModelFailure as failure:
                if isinstance(failure, OllamaUnreachable):
                    host.lost()
                return failure
            host.found(plain_tag(name.tag), found[0] if found else None)
            return found

        hosts = [host for host in self._service.hosts if host.is_up] or self._service.hosts
        outcomes = await asyncio.gather(*map(find, hosts))
        found = [one for one in outcomes if isinstance(one, tuple)]
        if not found and (failure := next((one for one in outcomes if isinstance(one, ModelFailure)), None)):
            raise failure
        return found

    async def _find(self, api: OllamaApi, name: ModelName) -> tuple[Installed, Facts] | None:
        listing = await api.installed()
        facts = await api.facts(name.tag)
        listed = next((model for model in listing or [] if same_tag(model.tag, name.tag)), None)
        if listing is not None and not listed and not facts:
            return None
        facts = facts or Facts()
        if not facts.chats:
            raise ModelFailure("model-cannot-chat", name=str(name))
        cloud = facts.cloud or is_cloud_tag(name.tag) or bool(listed and listed.cloud)
        return Installed(name.tag, listed.size if listed else 0, cloud), facts

    async def _fetch(self, name: ModelName, setup: Setup) -> None:
        with setup.slow(Phrase("model-fetching", name=str(name))):
            async with locked(self._downloads / "lock"):
                api = await self._service.connect()
                if await self._find(api, name):  # fetched by whoever held the lock
                    return
                if name.provider == "hf":
                    from adapters.models.hub.importing import import_model
                    from adapters.models.hub.repository import open_repository

                    async with open_repository(name, self._settings.hub_url) as repository:
                        await import_model(repository, self._downloads, api, self._service.private, setup)
                else:
                    await self._pull(api, name, setup)

    async def _pull(self, api: OllamaApi, name: ModelName, setup: Setup) -> None:
        total, had = await library.measure(api, name)
        if total == 0:  # nothing to download: the look has already installed it
            return
        if private := self._service.private:  # where another server keeps its models, only it knows
            require_room(private.models, total - had, str(name))
        await setup.agree(str(name), total)
        with setup.download(str(name), total) as advance:
            await library.pull(api, name, advance)
