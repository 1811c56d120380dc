"""The model for those who configured none."""

from contextlib import suppress

from adapters.models import catalogue
from adapters.models.hardware import Hardware
from adapters.models.http import HubUnreachable, ModelMissing
from adapters.models.names import ModelName
from adapters.models.ollama import library
from adapters.models.ollama.api import Installed, OllamaApi, same_tag
from adapters.models.ollama.chat import OllamaModel
from adapters.models.ollama.service import OllamaService
from adapters.models.ollama.shelf import Shelf
from adapters.models.settings import ModelSettings
from adapters.models.setup import Declined, NoRoom, Setup, size
from core.model.port import ModelDown, ModelFailure
from core.texts import Phrase

_IMPORTED = {candidate.name.tag: candidate.name for candidate in catalogue.HUB}


class DefaultModel:
    def __init__(self, settings: ModelSettings, service: OllamaService, shelf: Shelf) -> None:
        self._service = service
        self._shelf = shelf
        self._window = settings.context_tokens
        self._memo = settings.home / "default-model"
        self._better: ModelName | None = None
        self._offer: Phrase | None = None
        self._explained = False

    async def take(self, setup: Setup) -> OllamaModel:
        api = await self._service.connect()
        hardware = await self._service.hardware() if api.on_this_machine else None
        wanted = catalogue.suitable(catalogue.LIBRARY, hardware, await api.version(), self._window)
        here = await self._usable(api, hardware)
        if ready := self._ready(here):
            model = await self._shelf.take(_name(ready), setup)
        else:
            model = await self._fetch(wanted, here, hardware, setup)
        self._memo.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._memo.write_text(model.installed.tag)
        improvable = _is_stopgap(model.installed) and model.name != str(wanted[0])
        self._better = wanted[0] if improvable else None
        return model

    async def at_hand(self) -> ModelName | None:
        """What `take` gives when nothing can be downloaded."""
        api = await self._service.connect()
        here = await self._usable(api, await self._service.hardware() if api.on_this_machine else None)
        return _name(self._ready(here) or here[0]) if here else None

    async def offer(self, seconds: float) -> list[Phrase]:
        """Names the better model, if a stopgap is in use and the library can be reached."""
        if self._better and not self._offer:
            with suppress(ModelFailure):
                total, _ = await library.measure(await self._service.connect(), self._better, seconds)
                self._offer = Phrase("model-better", name=str(self._better), size=size(total))
        return [self._offer] if self._better and self._offer else []

    def _ready(self, here: list[Installed]) -> Installed | None:
        # Last time's choice stands, so that trying a model in one chat does not change it for all.
        last = self._memo.read_text(errors="replace") if self._memo.exists() else ""
        kept = next((model for model in here if same_tag(model.tag, last)), None)
        good = next((model for model in (kept, *here) if model and not _is_stopgap(model)), None)
        return good or kept

    async def _usable(self, api: OllamaApi, hardware: Hardware | None) -> list[Installed]:
        usable = []
        for model in catalogue.rank_installed(await api.installed() or [], hardware, self._window):
            facts = await api.facts(model.tag)
            if facts is None or (facts.chats and not facts.cloud):
                usable.append(model)
        return usable

    async def _fetch(
        self, wanted: list[ModelName], here: list[Installed], hardware: Hardware | None, setup: Setup
    ) -> OllamaModel:
        explain, self._explained = not self._explained, True
        if explain and hardware:
            setup.say(hardware.describe())
        with setup.slow(Phrase("model-fetching", name=str(wanted[0]))):
            try:
                return await self._first_to_be_had(wanted, setup)
            except (library.LibraryUnreachable, ModelMissing, Declined, NoRoom) as failure:
                if here:
                    return await self._shelf.take(_name(here[0]), setup)
                if isinstance(failure, Declined | NoRoom):
                    raise
            if explain:
                setup.say(Phrase("model-falling-back", name=str(wanted[0])))
            try:
                stopgaps = catalogue.suitable(catalogue.HUB, hardware, None, self._window)
                return await self._first_to_be_had(stopgaps, setup)
            except (HubUnreachable, ModelMissing) as failure:
                raise ModelDown("model-nothing-reachable") from failure

    async def _first_to_be_had(self, names: list[ModelName], setup: Setup) -> OllamaModel:
        for name in names[:-1]:
            with suppress(ModelMissing, NoRoom):
                return await self._shelf.take(name, setup)
        return await self._shelf.take(names[-1], setup)


def _is_stopgap(model: Installed) -> bool:
    return model.tag in _IMPORTED or catalogue.is_weak(model.size)


def _name(model: Installed) -> ModelName:
    return _IMPORTED.get(model.tag) or ModelName("ollama", model.tag)
