"""Checks a model for `chancery doctor`: it is there, it answers, its window, its share on the GPU."""

import time
from collections.abc import Callable
from typing import Self

from adapters.models import hardware
from adapters.models.cloud.providers import Providers
from adapters.models.default import DefaultModel
from adapters.models.names import ModelName
from adapters.models.ollama.api import Loaded, OllamaApi, OllamaUnreachable
from adapters.models.ollama.chat import OllamaModel
from adapters.models.ollama.install import OLDEST_VERSION
from adapters.models.ollama.service import OllamaService
from adapters.models.ollama.shelf import Shelf
from adapters.models.settings import ModelSettings
from adapters.models.setup import Setup
from adapters.models.streaming import StreamingModel
from core.findings import Finding, Verdict
from core.model.port import ModelDown, ModelFailure, PromptMessage, Request, SetupScreen
from core.texts import Phrase

Report = Callable[[Finding], None]

_QUESTION = Request(
    [PromptMessage("system", "Answer in one word."), PromptMessage("user", "Say hello.")], 32, temperature=0
)
_POOR_ANSWERS = ("model-empty", "model-loop")  # a model that thinks first may need more than 32 tokens
# The lines of `describe` that call for a fix.
_FIXES = {
    "model-split": "doctor-fix-split",
    "model-on-cpu": "doctor-fix-cpu",
    "model-weak": "doctor-fix-weak",
    "model-tiny": "doctor-fix-weak",
}


class ModelExaminer:
    """Installs and downloads nothing. A private Ollama that is installed is started, and stopped again."""

    def __init__(self, settings: ModelSettings, screen: SetupScreen) -> None:
        self._settings = settings
        self.ollama = OllamaService(settings, Setup(screen, {}), hardware.detect, installs=False)
        self._shelf = Shelf(settings, self.ollama)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.ollama.close()

    async def examine(self, chosen: str | None, report: Report) -> None:
        try:
            text = chosen or self._settings.default
            name = ModelName.parse(text) if text else None
            if name and not name.in_ollama:
                await self._examine_hosted(name, report)
            elif await self.ollama.exists():
                await self._examine_in_ollama(name, report)
            else:
                report(Finding(Verdict.WARNING, Phrase("doctor-no-ollama"), Phrase("doctor-fix-first-start")))
        except ModelFailure as failure:
            report(_failed(failure))

    async def _examine_hosted(self, name: ModelName, report: Report) -> None:
        model = await Providers(self._settings).open(name)
        try:
            await self._describe(model, report)
            if await _answers(model, report):
                report(self._window(await model.own_window(), Verdict.FAILURE))
        finally:
            await model.close()

    async def _examine_in_ollama(self, name: ModelName | None, report: Report) -> None:
        api = await self.ollama.connect()
        report(await _server(api))
        name = name or await DefaultModel(self._settings, self.ollama, self._shelf).at_hand()
        if name is None:
            report(Finding(Verdict.WARNING, Phrase("doctor-no-model"), Phrase("doctor-fix-first-start")))
            return
        if (model := await self._shelf.at_hand(name)) is None:
            pullable = name.provider == "ollama" and not self.ollama.private
            fix = Phrase("doctor-fix-pull", tag=name.tag) if pullable else Phrase("doctor-fix-download")
            report(Finding(Verdict.FAILURE, Phrase("doctor-model-absent", name=str(name)), fix))
            return
        facts = await api.facts(name.tag)
        report(self._window(facts.window if facts else 0, Verdict.WARNING))
        before = await api.loaded(name.tag)  # the question reloads it, which would hide a mismatch
        answered = await _answers(model, report)
        if finding := _loaded_window(model, before, await api.loaded(name.tag), answered):
            report(finding)
        await self._describe(model, report)

    def _window(self, own: int, if_smaller: Verdict) -> Finding:
        # As text, without separators: they are to be typed into a setting.
        sizes = {"wanted": str(self._settings.context_tokens), "own": str(own)}
        if not own:
            return Finding(Verdict.FINE, Phrase("doctor-window-unknown", **sizes))
        if own < self._settings.context_tokens:
            return Finding(
                if_smaller, Phrase("doctor-window-over", **sizes), Phrase("doctor-fix-window", **sizes)
            )
        return Finding(Verdict.FINE, Phrase("doctor-window", **sizes))

    async def _describe(self, model: StreamingModel, report: Report) -> None:
        for line in await model.describe():
            if fix := _FIXES.get(line.name):
                report(Finding(Verdict.WARNING, line, Phrase(fix)))
            elif line.name in ("model-unreachable", "model-ollama-unreachable"):
                report(Finding(Verdict.FAILURE, line, Phrase("doctor-fix-ollama")))
            elif line.name != "model-window-differs":  # reported with its fix already
                report(Finding(Verdict.FINE, line))


def _failed(failure: ModelFailure) -> Finding:
    if isinstance(failure, OllamaUnreachable):
        fix = "doctor-fix-ollama"
    elif failure.phrase.name in ("model-no-key", "model-key-refused"):
        fix = "doctor-fix-key"
    else:
        fix = "doctor-fix-model-down" if isinstance(failure, ModelDown) else "doctor-fix-model"
    return Finding(Verdict.FAILURE, failure.phrase, Phrase(fix))


async def _server(api: OllamaApi) -> Finding:
    version = await api.version()
    if version and version < OLDEST_VERSION:
        what = Phrase("doctor-ollama-old", address=api.address, version=".".join(map(str, version)))
        fix = Phrase("doctor-fix-ollama-old", version=".".join(map(str, OLDEST_VERSION)))
        return Finding(Verdict.WARNING, what, fix)
    return Finding(Verdict.FINE, Phrase("doctor-ollama", address=api.address))


async def _answers(model: StreamingModel, report: Report) -> bool:
    began = time.monotonic()
    try:
        await model.answer(_QUESTION, lambda _: None)
    except ModelFailure as failure:
        poor = failure.phrase.name in _POOR_ANSWERS
        report(
            Finding(Verdict.WARNING, failure.phrase, Phrase("doctor-fix-poor")) if poor else _failed(failure)
        )
        return poor
    seconds = max(round(time.monotonic() - began, 1), 0.1)
    report(Finding(Verdict.FINE, Phrase("doctor-model-answers", name=model.name, seconds=seconds)))
    return True


def _loaded_window(
    model: OllamaModel, before: Loaded | None, after: Loaded | None, asked: bool
) -> Finding | None:
    wanted = str(model.window)
    if after and 0 < after.window < model.window:
        what = Phrase("model-window-differs", loaded=str(after.window), wanted=wanted)
        fix = Phrase("doctor-fix-loaded", loaded=str(after.window), wanted=wanted)
        return Finding(Verdict.FAILURE if asked else Verdict.WARNING, what, fix)
    if not after or not after.window:
        return None
    if before and before.window not in (0, after.window):
        what = Phrase("doctor-window-reloaded", loaded=str(before.window), wanted=wanted)
        return Finding(Verdict.WARNING, what, Phrase("doctor-fix-reloaded", wanted=wanted))
    return Finding(Verdict.FINE, Phrase("doctor-window-loaded", loaded=str(after.window)))
