"""The steps of `chancery setup`. Each is checked and saved by itself, so a later one cannot lose it."""

import asyncio
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import typer
from dotenv import dotenv_values

from adapters.http import server_at
from adapters.messengers import Messenger, declared
from adapters.models.cloud.providers import Providers, key_setting
from adapters.models.names import ModelName
from bots.doctor.checking import Report, examine_platform, findings_of, has_failure, heading, shown, worded
from bots.home import prepare
from bots.settings import Settings
from bots.settings.access import EXAMPLES
from bots.settings.addresses import split_address
from bots.settings.file import FILE_NAME, save_settings
from bots.settings.reading import VARIABLES, usable_settings
from bots.setup.answers import SAVABLE, Answers, Piped, Typed, piped_lines
from bots.wiring.models import model_settings
from core.commands.catalog import built_in
from core.findings import Finding, Verdict
from core.model.port import ModelFailure
from core.texts import Phrase

Given = dict[str, str]
Check = Callable[[Settings], list[Finding]]

SECONDS = 45  # for one check

_OWNERS = ("CHANCERY_OWNERS",)
_NOT_THE_TOKENS = {name for kind in declared() for name in kind.mended_elsewhere}
_MODEL = ("CHANCERY_MODEL", "MISTRAL_API_KEY", "GOOGLE_API_KEY", "OPENAI_API_KEY")


def set_up(manifests: Mapping[str, str]) -> bool:
    """False if anything was refused. `manifests` goes by the messenger's name."""
    settings, _ = usable_settings()
    language = settings.language or "en"
    at_terminal = sys.stdin is not None and sys.stdin.isatty()
    return _Interview(settings, Typed(language) if at_terminal else Piped(piped_lines())).run(manifests)


class _Interview:
    def __init__(self, settings: Settings, answers: Answers) -> None:
        self._settings, self._answers = settings, answers
        self._language = settings.language or "en"
        self._file = str(settings.home / FILE_NAME)

    def run(self, manifests: Mapping[str, str]) -> bool:
        if self._answers.can_retry:
            self._say(Phrase("setup-intro", path=self._file))
        # Addresses come first, since the tokens are checked at them.
        tokens = {variable for kind in declared() for variable in kind.tokens}
        given = self._answers.unasked(sorted(SAVABLE - {*tokens, *_OWNERS, *_MODEL}))
        passed = [self._settle(given, list(given), lambda _: [])]
        for kind in declared():
            if kind.manifest:
                self._say(kind.manifest.where, gap=True)
                typer.echo(manifests[kind.name])
            ask, check = partial(self._ask_tokens, kind), partial(_tokens, kind)
            passed.append(self._step(kind.name, kind.about, list(kind.tokens), ask, check))
        passed.append(self._step("owners", Phrase("setup-about-owners"), _OWNERS, self._ask_owners, _owners))
        passed.append(self._step("model", Phrase("setup-about-model"), _MODEL, self._ask_model, _model))
        self._say(Phrase("setup-done" if all(passed) else "setup-incomplete"), gap=True)
        return all(passed)

    def _step(
        self, name: str, about: Phrase, variables: Sequence[str], ask: Callable[[], Given], check: Check
    ) -> bool:
        typer.echo(f"\n{heading(name, self._language)}")
        if self._answers.can_retry:
            self._say(about)
        while True:
            given = {variable: value for variable, value in ask().items() if value}
            given |= self._answers.unasked(variables)
            passed = self._settle(given, variables, check)
            if passed or not (given and self._answers.can_retry):
                return passed
            self._say(Phrase("setup-again"))

    def _settle(self, given: Given, variables: Sequence[str], check: Check) -> bool:
        """Checks what was given, or else what is already set; saves what was given if it passes."""
        settings, problems = usable_settings(given)
        findings = [
            Finding(Verdict.FAILURE, Phrase("doctor-setting-wrong", problem=problem))
            for problem in problems
            if any(variable in problem for variable in variables)
        ] or check(settings)
        for finding in findings:
            typer.echo(shown(finding, self._language))
        if given and not has_failure(one for one in findings if one.what.name not in _NOT_THE_TOKENS):
            self._save(given)
            self._settings = settings
        elif given:
            self._say(Phrase("setup-not-saved", names=", ".join(given)))
        return not has_failure(findings)

    def _save(self, given: Given) -> None:
        prepare(self._settings.home)
        save_settings(self._settings.home, given)
        self._say(Phrase("setup-saved", names=", ".join(given), path=self._file))
        nearer = dotenv_values(".env")
        for variable, value in given.items():
            if variable in VARIABLES and (os.environ.get(variable) or nearer.get(variable) or value) != value:
                self._say(Phrase("setup-outranked", name=variable))

    def _ask(self, variable: str, question: Phrase, *, hidden: bool = True) -> str:
        is_set = bool(getattr(self._settings, VARIABLES[variable]))
        question = Phrase("setup-or-keep" if is_set else "setup-or-skip", question=question)
        return self._answers.ask(variable, question, hidden=hidden)

    def _ask_tokens(self, kind: type[Messenger]) -> Given:
        return self._settings.messenger(kind).ask_tokens(self._ask)

    def _ask_owners(self) -> Given:
        question = Phrase("setup-owners", example=",".join(EXAMPLES))
        return {"CHANCERY_OWNERS": self._ask("CHANCERY_OWNERS", question, hidden=False)}

    def _ask_model(self) -> Given:
        given = {"CHANCERY_MODEL": self._ask("CHANCERY_MODEL", Phrase("setup-model"), hidden=False)}
        if key := key_setting(given["CHANCERY_MODEL"] or self._settings.model or ""):
            given[key] = self._ask(key, Phrase("setup-key", name=key))
        return given

    def _say(self, phrase: Phrase, *, gap: bool = False) -> None:
        typer.echo("\n" * gap + worded(phrase, self._language))


def _tokens(kind: type[Messenger], settings: Settings) -> list[Finding]:
    if not (messenger := settings.messenger(kind)).is_set_up:
        return [Finding(Verdict.FINE, Phrase("setup-unused"))]
    platform = messenger.platform(built_in(), server_at(*split_address(settings.listen)))
    return asyncio.run(findings_of(partial(examine_platform, platform), SECONDS))


def _owners(settings: Settings) -> list[Finding]:
    owners = ", ".join(settings.owners)
    return [
        Finding(
            Verdict.FINE, Phrase("setup-owners-are", owners=owners) if owners else Phrase("setup-no-owners")
        )
    ]


def _model(settings: Settings) -> list[Finding]:
    """Only its name and key: a local one may not be downloaded yet."""

    async def examine(report: Report) -> None:
        if not settings.model:
            report(Finding(Verdict.FINE, Phrase("setup-no-model")))
            return
        try:
            if not (name := ModelName.parse(settings.model)).in_ollama:
                await Providers(model_settings(settings)).check(name)
        except ModelFailure as failure:
            report(Finding(Verdict.FAILURE, failure.phrase))
        else:
            report(Finding(Verdict.FINE, Phrase("model-named", name=str(name))))

    return asyncio.run(findings_of(examine, SECONDS))
