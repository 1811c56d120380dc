"""What every subcommand does: read the settings, run, and fail in plain words."""

import asyncio
import os
from collections.abc import Coroutine, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

import typer
from dotenv import load_dotenv
from pydantic import ValidationError

from bots.logs import conceal, hide
from bots.settings import Settings, terminal_language
from bots.settings_file import saved_settings, unreadable
from core.texts import Refusal

VARIABLES = {Settings.variable(field): field for field in Settings.model_fields}
SLACK_VARIABLES = ("SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "SLACK_SIGNING_SECRET")


def read_settings() -> Settings:
    with refusing_plainly():
        settings, problems = usable_settings()
    if problems:
        fail("\n".join(problems))
    return settings


def usable_settings(given: Mapping[str, str | None] | None = None) -> tuple[Settings, list[str]]:
    """With defaults in place of the wrong ones, and what is wrong with those. `given` goes by variable."""
    try:
        load_dotenv(".env")  # libraries read theirs, such as HF_TOKEN and HTTPS_PROXY, from the environment
    except (OSError, UnicodeError) as error:
        raise unreadable(Path(".env"), error) from error
    values: dict[str, Any] = dict(given or {})
    problems: list[str] = []
    while True:
        try:
            settings = Settings(**{_key(variable): value for variable, value in values.items()})
            break
        except ValidationError as error:
            before = dict(values)
            for problem in error.errors():
                named = [Settings.variable(str(field)) for field in problem["loc"][:1]]
                problems.append(": ".join([*named, problem["msg"].removeprefix("Value error, ")]))
                for variable in named or SLACK_VARIABLES:  # only Slack's are checked together
                    field = Settings.model_fields[VARIABLES[variable]]
                    values[variable] = field.get_default(call_default_factory=True)
            if values == before:  # a default is wrong itself, as the machine's time zone may be
                fail("\n".join(dict.fromkeys(problems)))
    for variable, value in saved_settings(settings.home).items():
        if variable not in VARIABLES:
            os.environ.setdefault(variable, value)
    conceal(settings.secrets)
    return settings, problems


def _key(variable: str) -> str:
    return Settings.model_fields[VARIABLES[variable]].alias or VARIABLES[variable]


def carry_out(settings: Settings, work: Coroutine[Any, Any, None]) -> None:
    with refusing_plainly(settings.language or "en"), asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(work)


def _new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # Windows has none
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


@contextmanager
def refusing_plainly(language: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        fail(refusal.phrase.plain(language or terminal_language()))


def fail(message: str) -> NoReturn:
    typer.echo(hide(message), err=True)
    raise typer.Exit(1)
