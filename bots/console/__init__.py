"""The subcommands, a file for each family, and here what they all do: start, run, and fail in plain words.

Each imports what it needs as it runs, so that `--help` is instant.
"""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, NoReturn

import typer

from bots.logs import hide
from bots.settings import Settings
from bots.settings.language import terminal_language
from bots.settings.reading import usable_settings
from core.texts import Refusal

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
UNREADABLE = 2  # as an exit status; 1 means that a check found errors, or a target was missed


def read_settings() -> Settings:
    with refusing_plainly():
        settings, problems = usable_settings()
    if problems:
        fail("\n".join(problems))
    return settings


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
