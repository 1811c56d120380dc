"""What every subcommand does: read the settings, run, and fail in plain words."""

import asyncio
from collections.abc import Coroutine
from typing import Any, NoReturn

import typer
from dotenv import load_dotenv
from pydantic import ValidationError

from bots.settings import Settings
from core.texts import Refusal


def read_settings() -> Settings:
    load_dotenv(".env")  # libraries read theirs, such as HF_TOKEN and HTTPS_PROXY, from the environment
    try:
        return Settings()
    except ValidationError as error:
        problems = [
            [
                *(Settings.variable(str(field)) for field in problem["loc"][:1]),
                problem["msg"].removeprefix("Value error, "),
            ]
            for problem in error.errors()
        ]
        fail("\n".join(": ".join(problem) for problem in problems))


def carry_out(settings: Settings, work: Coroutine[Any, Any, None]) -> None:
    try:
        asyncio.run(work)
    except Refusal as refusal:
        fail(refusal.phrase.plain(settings.language or "en"))


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
