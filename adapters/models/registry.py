"""Prepares each model once, in the background, and hands it out by name."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Self

from adapters.models import hardware
from adapters.models.cloud.providers import Providers
from adapters.models.default import DefaultModel
from adapters.models.names import ModelName
from adapters.models.ollama.api import OllamaUnreachable
from adapters.models.ollama.chat import OllamaModel, as_fallback, one_of_several
from adapters.models.ollama.service import OllamaService
from adapters.models.ollama.shelf import Shelf
from adapters.models.ollama.watch import Watch
from adapters.models.settings import ModelSettings
from adapters.models.setup import Setup
from adapters.models.streaming import StreamingModel
from core.model.fallback import may_stand_in
from core.model.port import LostKey, ModelDown, ModelFailure, ModelNotReady, SetupScreen
from core.model.roles import by_model
from core.peers import Peers
from core.texts import Phrase

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Preparation:
    task: asyncio.Task[StreamingModel | ModelFailure]
    setups: tuple[Setup, ...]  # its own, and that of the Ollama it may be waiting for

    @property
    def outcome(self) -> StreamingModel | ModelFailure | None:
        return self.task.result() if self.task.done() else None

    async def model(self, patience: float) -> StreamingModel:
        while (outcome := self.outcome) is None:
            for setup in self.setups:
                if setup.status and setup.slow_for() >= patience:
                    raise ModelNotReady("model-not-ready", status=setup.status)
            await asyncio.wait([self.task], timeout=0.1)
        if isinstance(outcome, ModelFailure):
            raise outcome.with_traceback(None)
        return outcome


class ModelRegistry:
    """Implements `Models`. Leaving it cancels downloads and stops the private Ollama."""

    def __init__(
        self,
        settings: ModelSettings,
        screen: SetupScreen,
        detect_hardware: Callable[[], hardware.Hardware] = hardware.detect,
        peers: Peers | None = None,
    ) -> None:
        self._settings = settings
        self._screen = screen
        self._answers: dict[str, bool] = {}
        self.ollama = OllamaService(settings, Setup(screen, self._answers), detect_hardware)
        self._shelf = Shelf(settings, self.ollama)
        self._default = DefaultModel(settings, self.ollama, self._shelf)
        self._providers = Providers(settings, peers)
        self._watch = Watch(self.ollama, settings.check_seconds)
        self._kept: list[ModelName | None] = []  # the name of the model for everyone, once it is started
        self._preparations: dict[ModelName | None, _Preparation] = {}
        self._complaints: dict[ModelName | None, str] = {}
        self._announcements: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = [*(preparation.task for preparation in self._preparations.values()), *self._announcements]
        for task in tasks:
            task.cancel()
        try:
            for outcome in await asyncio.gather(*tasks, return_exceptions=True):
                if isinstance(outcome, StreamingModel):
                    await outcome.close()
        finally:
            await self._watch.close()
            await self.ollama.close()

    def start(self, name: str | None) -> None:
        """Begins preparing the model, the roles' own and the fallback. The screen is told what goes wrong."""
        texts = list(by_model({} if name else self._settings.roles, name))
        self._kept, self._watch.kept = [], None
        for text in dict.fromkeys([*texts, *filter(None, [self._settings.fallback])]):
            try:
                outcome = self._preparation(text).outcome
            except ModelFailure as failure:
                self._screen.say(failure.phrase)
                continue
            if text == texts[0]:
                self._kept = [self._named(text)]
                if isinstance(outcome, OllamaModel):
                    self._watch.keep(outcome)
                else:
                    self._in_background(self._outwait_ollama(text))

    async def open(self, name: str | None) -> StreamingModel:
        return await self._preparation(name).model(self._settings.patience)

    async def available(self, name: str | None) -> bool:
        try:
            return await (await self._preparation(name, asked=False).model(0)).reachable()
        except ModelFailure:
            return False

    async def check(self, name: str) -> None:
        parsed = ModelName.parse(name)
        await (self._shelf if parsed.in_ollama else self._providers).check(parsed)

    def watch_keys(self, hear: Callable[[LostKey], None]) -> None:
        self._providers.watchers.append(hear)

    async def describe(self, name: str | None) -> list[Phrase]:
        lines = await self._describe_roles(name)
        if not (fallback := self._settings.fallback):
            return lines
        own, other = await self._at_hand(name), await self._at_hand(fallback)
        if other and not may_stand_in(other, own, chosen=bool(name)):
            if not (own and own.name == other.name):
                return [*lines, Phrase("model-fallback-unused", name=other.name)]
            if name or not self._settings.roles:
                return lines
        return [*map(one_of_several, lines), *as_fallback(await self._describe(fallback))]

    async def _at_hand(self, name: str | None) -> StreamingModel | None:
        try:
            return await self._preparation(name, asked=False).model(0)
        except ModelFailure:
            return None

    async def _describe_roles(self, name: str | None) -> list[Phrase]:
        if name or not self._settings.roles:
            return await self._describe(name)
        agents = by_model(self._settings.roles, self._settings.default)
        lines = []
        for own, described in zip(
            agents.values(), await asyncio.gather(*map(self._describe, agents)), strict=True
        ):
            lines += [Phrase("model-roles", roles=", ".join(own)), *map(one_of_several, described)]
        return lines

    async def _describe(self, name: str | None) -> list[Phrase]:
        try:
            model = await self._preparation(name, asked=False).model(0)
        except ModelFailure as failure:
            named = name or self._settings.default
            return [Phrase("model-named", name=named), failure.phrase] if named else [failure.phrase]
        offer = await self._default.offer(seconds=2) if self._is_chosen_default(model) else []
        return await model.describe() + offer

    def _named(self, text: str | None) -> ModelName | None:
        text = text or self._settings.default
        return ModelName.parse(text) if text else None

    def _preparation(self, text: str | None, asked: bool = True) -> _Preparation:
        """Polling (`asked` false) tries again only after an outage, never after a refusal."""
        name = self._named(text)
        if known := self._preparations.get(name):
            outcome = known.outcome
            failed = isinstance(outcome, ModelFailure if asked else ModelDown)
            if not failed and not (isinstance(outcome, StreamingModel) and outcome.withdrawn):
                return known
        setup = Setup(self._screen, self._answers)
        setups = (self.ollama.setup, setup) if name is None or name.in_ollama else (setup,)
        self._preparations[name] = _Preparation(asyncio.create_task(self._prepare(name, setup)), setups)
        return self._preparations[name]

    async def _prepare(self, name: ModelName | None, setup: Setup) -> StreamingModel | ModelFailure:
        try:
            model = await self._take(name, setup)
        except ModelFailure as failure:
            if isinstance(failure, OllamaUnreachable) and len(self.ollama.hosts) == 1:
                self.ollama.lost()
            return self._complain(name, failure)
        except OSError as error:
            return self._complain(name, ModelFailure("model-disk-error", reason=error.strerror or str(error)))
        except Exception:  # nobody may be waiting for this task, and the next call must be able to try again
            log.exception("Preparing %s failed", name or "the default model")
            return self._complain(name, ModelFailure("model-preparation-failed"))
        self._complaints.pop(name, None)
        warmings = []
        if isinstance(model, OllamaModel):
            self._watch.begin()
            # Any other is loaded by its first call: warming it too could push this one out.
            warmings = self._watch.keep(model) if name in self._kept else []
        self._in_background(self._announce(model, warmings, name))
        return model

    async def _outwait_ollama(self, text: str | None) -> None:
        """One that starts after us is warmed too, and not by the first person to write."""
        while self._named(text) in self._kept:
            preparation = self._preparation(text, asked=False)
            await asyncio.wait([preparation.task])
            if not isinstance(preparation.outcome, OllamaUnreachable):
                return
            await asyncio.sleep(self._settings.check_seconds)

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._announcements.add(task)
        task.add_done_callback(self._announcements.discard)

    async def _take(self, name: ModelName | None, setup: Setup) -> StreamingModel:
        if name is None:
            return await self._default.take(setup)
        return await (self._shelf.take(name, setup) if name.in_ollama else self._providers.open(name))

    def _complain(self, name: ModelName | None, failure: ModelFailure) -> ModelFailure:
        if self._complaints.get(name) != failure.phrase.name:
            self._complaints[name] = failure.phrase.name
            self._screen.say(failure.phrase)
        return failure

    async def _announce(
        self, model: StreamingModel, warmings: list[asyncio.Task[ModelFailure | None]], name: ModelName | None
    ) -> None:
        outcomes = await asyncio.gather(*warmings, return_exceptions=True)
        lines = [one.phrase for one in outcomes if isinstance(one, ModelFailure)]
        if not lines or len(lines) < len(warmings):
            lines += await model.describe()
        if name not in self._kept and model.name.lower() == (self._settings.fallback or "").lower():
            lines = as_fallback(lines)
        for line in lines:
            self._screen.say(one_of_several(line) if self._settings.has_several else line)
        if self._is_chosen_default(model):
            for line in await self._default.offer(seconds=15):
                self._screen.say(line)

    def _is_chosen_default(self, model: StreamingModel) -> bool:
        return None in self._preparations and self._preparations[None].outcome is model
