"""Prepares each model once, in the background, and hands it out by name."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from adapters.models import hardware
from adapters.models.cloud.providers import Providers
from adapters.models.default import DefaultModel
from adapters.models.names import ModelName
from adapters.models.ollama.api import OllamaUnreachable
from adapters.models.ollama.chat import OllamaModel
from adapters.models.ollama.service import OllamaService
from adapters.models.ollama.shelf import Shelf
from adapters.models.settings import ModelSettings
from adapters.models.setup import Setup
from adapters.models.streaming import StreamingModel
from core.model.port import ModelDown, ModelFailure, ModelNotReady, SetupScreen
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
    ) -> None:
        self._settings = settings
        self._screen = screen
        self._answers: dict[str, bool] = {}
        self.ollama = OllamaService(settings, Setup(screen, self._answers), detect_hardware)
        self._shelf = Shelf(settings, self.ollama)
        self._default = DefaultModel(settings, self.ollama, self._shelf)
        self._providers = Providers(settings)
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
            await self.ollama.close()

    def start(self, name: str | None) -> None:
        """Begins preparing the model. Whatever goes wrong is told to the screen."""
        try:
            self._preparation(name)
        except ModelFailure as failure:
            self._screen.say(failure.phrase)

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

    async def describe(self, name: str | None) -> list[Phrase]:
        try:
            model = await self._preparation(name, asked=False).model(0)
        except ModelFailure as failure:
            named = name or self._settings.default
            return [Phrase("model-named", name=named), failure.phrase] if named else [failure.phrase]
        offer = await self._default.offer(seconds=2) if self._is_chosen_default(model) else []
        return await model.describe() + offer

    def _preparation(self, text: str | None, asked: bool = True) -> _Preparation:
        """Polling (`asked` false) tries again only after an outage, never after a refusal."""
        text = text or self._settings.default
        name = ModelName.parse(text) if text else None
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
            if isinstance(failure, OllamaUnreachable):
                self.ollama.lost()
            return self._complain(name, failure)
        except OSError as error:
            return self._complain(name, ModelFailure("model-disk-error", reason=error.strerror or str(error)))
        except Exception:  # nobody may be waiting for this task, and the next call must be able to try again
            log.exception("Preparing %s failed", name or "the default model")
            return self._complain(name, ModelFailure("model-preparation-failed"))
        self._complaints.pop(name, None)
        announcement = asyncio.create_task(self._announce(model))
        self._announcements.add(announcement)
        announcement.add_done_callback(self._announcements.discard)
        return model

    async def _take(self, name: ModelName | None, setup: Setup) -> StreamingModel:
        if name is None:
            return await self._default.take(setup)
        return await (self._shelf.take(name, setup) if name.in_ollama else self._providers.open(name))

    def _complain(self, name: ModelName | None, failure: ModelFailure) -> ModelFailure:
        if self._complaints.get(name) != failure.phrase.name:
            self._complaints[name] = failure.phrase.name
            self._screen.say(failure.phrase)
        return failure

    async def _announce(self, model: StreamingModel) -> None:
        try:
            lines = await (model.warm() if isinstance(model, OllamaModel) else model.describe())
        except ModelFailure as failure:
            lines = [failure.phrase]
        for line in lines:
            self._screen.say(line)
        if self._is_chosen_default(model):
            for line in await self._default.offer(seconds=15):
                self._screen.say(line)

    def _is_chosen_default(self, model: StreamingModel) -> bool:
        return None in self._preparations and self._preparations[None].outcome is model
