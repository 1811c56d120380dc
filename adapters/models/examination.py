"""Checks a model on each host for `chancery doctor`: it is there, it answers, its window, its GPU share."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Self

from adapters.models import hardware
from adapters.models.cloud.providers import Providers
from adapters.models.default import DefaultModel
from adapters.models.names import ModelName
from adapters.models.ollama.api import Loaded, OllamaApi, OllamaUnreachable
from adapters.models.ollama.chat import OllamaModel, one_of_several
from adapters.models.ollama.host import OllamaHost
from adapters.models.ollama.install import OLDEST_VERSION
from adapters.models.ollama.service import OllamaService
from adapters.models.ollama.shelf import Shelf
from adapters.models.settings import ModelSettings
from adapters.models.setup import Setup
from adapters.models.streaming import StreamingModel
from core.findings import Finding, Verdict
from core.model.port import Answer, ModelDown, ModelFailure, PromptMessage, Request, SetupScreen
from core.model.roles import Agent, by_model
from core.texts import Phrase

Report = Callable[[Finding], None]

_QUESTION = Request(
    [PromptMessage("system", "Answer in one word."), PromptMessage("user", "Say hello.")], 32, temperature=0
)
_POOR_ANSWERS = ("model-empty", "model-loop")  # a model that thinks first may need more than 32 tokens
_CHECK_KEY = Phrase("doctor-fix-keys")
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
        self._told_of_hosts = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.ollama.close()

    async def examine(self, chosen: str | None, report: Report) -> None:
        """Of every role's model, unless an owner has chosen one for all, and of the fallback."""
        roles, default = {} if chosen else self._settings.roles, chosen or self._settings.default
        for text, agents in by_model(roles, default).items():
            if roles:
                report(Finding(Verdict.FINE, Phrase("model-roles", roles=", ".join(agents))))
            await self._examine(text, report)
        if fallback := self._settings.fallback:
            report(
                Finding(Verdict.FINE, Phrase("model-fallback", where=Phrase("model-named", name=fallback)))
            )
            await self._examine(fallback, report)

    async def _examine(self, text: str | None, report: Report) -> None:
        try:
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
            self._tell([model.whereabouts()], report)
            if await _answers(model.name, model.answer, report):
                report(self._window(await model.own_window(), Verdict.FAILURE))
                await self._examine_sight(model, report)
                for _ in model.ring.free(model.name)[1:]:  # the keys take turns, so this tries each
                    with suppress(ModelFailure):
                        await model.answer(_QUESTION, lambda _: None)
        finally:
            for line in model.ring.describe(model.name):
                is_fine = line.name == "model-keys"
                report(Finding(Verdict.FINE, line) if is_fine else Finding(Verdict.WARNING, line, _CHECK_KEY))
            await model.close()

    async def _examine_sight(self, model: StreamingModel, report: Report) -> None:
        is_named = self._settings.roles.get(Agent.VISION, "").lower() == model.name.lower()
        if is_named and await model.sees() is False:
            what = Phrase("model-cannot-see", name=model.name)
            report(Finding(Verdict.FAILURE, what, Phrase("doctor-fix-vision")))

    async def _examine_in_ollama(self, name: ModelName | None, report: Report) -> None:
        await self.ollama.connect()
        hosts = await self._answering(report)
        name = name or await DefaultModel(self._settings, self.ollama, self._shelf).at_hand()
        if name is None:
            report(Finding(Verdict.WARNING, Phrase("doctor-no-model"), Phrase("doctor-fix-first-start")))
            return
        if (model := await self._shelf.at_hand(name)) is None:
            pullable = name.provider == "ollama" and not self.ollama.private
            fix = Phrase("doctor-fix-pull", tag=name.tag) if pullable else Phrase("doctor-fix-download")
            report(Finding(Verdict.FAILURE, Phrase("doctor-model-absent", name=str(name)), fix))
            return
        facts = await (await self.ollama.connect(name.tag)).facts(name.tag)
        report(self._window(facts.window if facts else 0, Verdict.WARNING))
        if len(self.ollama.hosts) == 1:
            await self._examine_on(self.ollama.hosts[0], model, report)
        else:
            await asyncio.gather(*(self._examine_one_of_many(host, model, report) for host in hosts))
        self._tell(model.strength(), report)
        await self._examine_sight(model, report)

    async def _answering(self, report: Report) -> list[OllamaHost]:
        """Each host is told of once, however many models there are."""

        async def look_at(host: OllamaHost) -> Finding:
            with suppress(OllamaUnreachable):
                if host.is_up or await host.check():
                    return await _server(host.api)
            host.lost()
            what = Phrase("model-host-down", address=host.api.address)
            return Finding(Verdict.WARNING, what, Phrase("doctor-fix-ollama"))

        if not self._told_of_hosts:
            self._told_of_hosts = True
            for finding in await asyncio.gather(*map(look_at, self.ollama.hosts)):
                report(finding)
        return [host for host in self.ollama.hosts if host.is_up]

    async def _examine_one_of_many(self, host: OllamaHost, model: OllamaModel, report: Report) -> None:
        address = host.api.address
        if not model.is_on(host):
            what = Phrase("model-host-lacks", address=address)
            report(Finding(Verdict.WARNING, what, Phrase("doctor-fix-host-lacks", tag=model.installed.tag)))
            return
        findings: list[Finding] = []
        try:
            await self._examine_on(host, model, findings.append)
        except ModelFailure as failure:
            findings.append(_failed(failure))
        finally:  # together, and also when time runs out
            for one in findings:
                report(replace(one, what=Phrase("model-on-host", address=address, what=one.what)))

    async def _examine_on(self, host: OllamaHost, model: OllamaModel, report: Report) -> None:
        before = await host.api.loaded(model.tag)  # the question reloads it, which would hide a mismatch
        answered = await _answers(model.name, partial(model.answer_on, host), report)
        after = await host.api.loaded(model.tag)
        if finding := _loaded_window(model, before, after, answered):
            report(finding)
        self._tell([model.whereabouts(host.api), *model.placement(after)], report)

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

    def _tell(self, lines: list[Phrase], report: Report) -> None:
        is_one_of_several = self._settings.has_several or self.ollama.hosts[1:]
        for line in map(one_of_several, lines) if is_one_of_several else lines:
            if fix := _FIXES.get(line.name):
                report(Finding(Verdict.WARNING, line, Phrase(fix)))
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


async def _answers(
    name: str, answer: Callable[[Request, Callable[[str], None]], Awaitable[Answer]], report: Report
) -> bool:
    began = time.monotonic()
    try:
        await answer(_QUESTION, lambda _: None)
    except ModelFailure as failure:
        poor = failure.phrase.name in _POOR_ANSWERS
        report(
            Finding(Verdict.WARNING, failure.phrase, Phrase("doctor-fix-poor")) if poor else _failed(failure)
        )
        return poor
    seconds = max(round(time.monotonic() - began, 1), 0.1)
    report(Finding(Verdict.FINE, Phrase("doctor-model-answers", name=name, seconds=seconds)))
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
