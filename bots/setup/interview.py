"""The steps of `chancery setup`. Each is checked and saved by itself, so a later one cannot lose it."""

import asyncio
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial

import typer
from dotenv import dotenv_values

from adapters.models.cloud.providers import Providers, key_setting
from adapters.models.names import ModelName
from bots.console import SLACK_VARIABLES, VARIABLES, usable_settings
from bots.doctor.checking import Report, examine_platform, findings_of, has_failure, shown, worded
from bots.home import prepare
from bots.model_wiring import model_settings
from bots.settings import Settings
from bots.settings_file import FILE_NAME, save_settings
from bots.setup.answers import Answers, Piped, Typed, piped_lines
from bots.wiring import messengers
from core.commands.catalog import built_in
from core.findings import Finding, Verdict
from core.model.port import ModelFailure
from core.texts import Phrase

Given = dict[str, str]

SECONDS = 45  # for one check

# Failures with a good token: they are mended elsewhere, so it need not be typed again.
_NOT_THE_TOKENS = ("slack-scopes-missing", "telegram-webhook-failing", "telegram-webhook-unfit")
_TELEGRAM, _OWNERS = ("TELEGRAM_BOT_TOKEN",), ("CHANCERY_OWNERS",)
_MODEL = ("CHANCERY_MODEL", "MISTRAL_API_KEY", "GOOGLE_API_KEY", "OPENAI_API_KEY")


def set_up(manifest: str) -> bool:
    """False if anything was refused."""
    settings, _ = usable_settings()
    language = settings.language or "en"
    at_terminal = sys.stdin is not None and sys.stdin.isatty()
    return _Interview(settings, Typed(language) if at_terminal else Piped(piped_lines())).run(manifest)


class _Interview:
    def __init__(self, settings: Settings, answers: Answers) -> None:
        self._settings, self._answers = settings, answers
        self._language = settings.language or "en"
        self._file = str(settings.home / FILE_NAME)

    def run(self, manifest: str) -> bool:
        if self._answers.can_retry:
            self._say(Phrase("setup-intro", path=self._file))
        # Addresses come first, since the tokens are checked at them.
        others = sorted({*VARIABLES, "HF_TOKEN"} - {*_TELEGRAM, *SLACK_VARIABLES, *_OWNERS, *_MODEL})
        given = self._answers.unasked(others)
        passed = [self._settle(given, list(given), lambda _: [])]
        passed.append(self._step("telegram", _TELEGRAM, self._ask_telegram, partial(_tokens, "telegram")))
        self._say(Phrase("setup-manifest"), gap=True)
        typer.echo(manifest)
        passed.append(self._step("slack", SLACK_VARIABLES, self._ask_slack, partial(_tokens, "slack")))
        passed.append(self._step("owners", _OWNERS, self._ask_owners, _owners))
        passed.append(self._step("model", _MODEL, self._ask_model, _model))
        self._say(Phrase("setup-done" if all(passed) else "setup-incomplete"), gap=True)
        return all(passed)

    def _step(
        self,
        name: str,
        variables: Sequence[str],
        ask: Callable[[], Given],
        check: Callable[[Settings], list[Finding]],
    ) -> bool:
        self._say(Phrase(f"doctor-check-{name}"), gap=True)
        if self._answers.can_retry:
            self._say(Phrase(f"setup-about-{name}"))
        while True:
            given = {variable: value for variable, value in ask().items() if value}
            given |= self._answers.unasked(variables)
            passed = self._settle(given, variables, check)
            if passed or not (given and self._answers.can_retry):
                return passed
            self._say(Phrase("setup-again"))

    def _settle(
        self, given: Given, variables: Sequence[str], check: Callable[[Settings], list[Finding]]
    ) -> bool:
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

    def _ask_telegram(self) -> Given:
        return {"TELEGRAM_BOT_TOKEN": self._ask("TELEGRAM_BOT_TOKEN", Phrase("setup-telegram-token"))}

    def _ask_slack(self) -> Given:
        bot = self._ask("SLACK_BOT_TOKEN", Phrase("setup-slack-token"))
        if not bot and not self._settings.slack_bot_token:
            return {}
        second = self._ask("SLACK_APP_TOKEN", Phrase("setup-slack-second"))
        is_token = second.startswith(("xapp", "xox"))
        return {"SLACK_BOT_TOKEN": bot, "SLACK_APP_TOKEN" if is_token else "SLACK_SIGNING_SECRET": second}

    def _ask_owners(self) -> Given:
        return {"CHANCERY_OWNERS": self._ask("CHANCERY_OWNERS", Phrase("setup-owners"), hidden=False)}

    def _ask_model(self) -> Given:
        given = {"CHANCERY_MODEL": self._ask("CHANCERY_MODEL", Phrase("setup-model"), hidden=False)}
        if key := key_setting(given["CHANCERY_MODEL"] or self._settings.model or ""):
            given[key] = self._ask(key, Phrase("setup-key", name=key))
        return given

    def _say(self, phrase: Phrase, *, gap: bool = False) -> None:
        typer.echo("\n" * gap + worded(phrase, self._language))


def _tokens(name: str, settings: Settings) -> list[Finding]:
    other = "slack_bot_token" if name == "telegram" else "telegram_bot_token"

    async def examine() -> list[Finding]:
        for platform in messengers(settings.model_copy(update={other: None}), built_in()):
            return await findings_of(partial(examine_platform, platform), SECONDS)
        return [Finding(Verdict.FINE, Phrase("setup-unused"))]

    return asyncio.run(examine())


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
