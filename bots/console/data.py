"""The subcommands that work on stored data, beside the bot or without it."""

import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bots.console import carry_out, read_settings, refusing_plainly
from bots.settings import Settings
from bots.settings.access import EXAMPLES
from core.texts import Phrase, Refusal

if TYPE_CHECKING:
    from core.store import Store

person_app = typer.Typer(
    help="Export or erase one person's data. Works while the bot runs.", no_args_is_help=True
)

Key = Annotated[str, typer.Argument(metavar="ID", help=f"Such as {', '.join(EXAMPLES)} or terminal:local.")]


def pair(code: str) -> None:
    """Admit the person who was given CODE. Works while the bot runs."""
    from core.access.rules import redeem
    from core.times import utc_now

    async def work() -> None:
        async with _opened(settings) as store, store.writing() as records:
            admitted = await redeem(records, code, utc_now())
        _say(settings, Phrase("pair-done", name=admitted.name, key=admitted.person))

    settings = read_settings()
    carry_out(settings, work())


def backup(file: Path) -> None:
    """Write all data to FILE, without tokens. Works while the bot runs."""
    from storage.backup.saving import back_up

    with _failing_plainly() as settings:
        saved = back_up(settings.database, file, _tokens(settings))
    _say(settings, Phrase("backup-done", path=str(file), rows=saved.manifest.rows))
    if saved.hidden:
        _say(settings, Phrase("backup-hidden", count=saved.hidden))


def restore(file: Path) -> None:
    """Put the backup FILE in place of the present data, which is saved aside. Stop the bot first."""
    from bots.home import occupied
    from core.times import local_time
    from storage.backup import restoring

    with _failing_plainly() as settings, occupied(settings.home, settings.database):
        restored = restoring.restore(settings.database, file, settings.home)
    at = local_time(restored.manifest.created, settings.time_zone)
    _say(settings, Phrase("restore-done", at=at, zone=settings.time_zone, rows=restored.manifest.rows))
    if aside := restored.aside:
        _say(settings, Phrase("restore-files-aside" if aside.is_dir() else "restore-aside", path=str(aside)))


@person_app.command("list")
def list_people() -> None:
    """Print the id and name of everyone who has written to the bot or been admitted."""

    async def work() -> None:
        async with _opened(settings) as store, store.reading() as records:
            for one in await records.personal.everyone():
                typer.echo(f"{one.person}\t{_printable(one.name)}")

    settings = read_settings()
    carry_out(settings, work())


@person_app.command()
def export(person: Key, file: Path) -> None:
    """Write a person's data to FILE: a zip with JSON and their private documents."""
    from core.privacy.export import export_file
    from core.times import utc_now
    from storage.private_files import private_file

    async def work() -> None:
        async with _opened(settings) as store, store.reading() as records:
            made = await export_file(records, person, utc_now())
        with private_file(file) as written:
            written.write(made.content)
        _say(settings, Phrase("console-file", path=str(file)))

    settings = read_settings()
    carry_out(settings, work())


@person_app.command()
def erase(person: Key, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False) -> None:
    """Erase a person's data for good. Shared documents keep their history, without the name."""
    from core.privacy.export import holdings_of
    from core.privacy.views import warning
    from core.store import StoreUnavailable
    from storage.backup.restoring import ASIDE

    async def warn() -> None:
        async with _opened(settings) as store, store.reading() as records:
            held = await holdings_of(records, person)
        _say(settings, *warning(person, held))

    async def work() -> None:
        if not yes and typed.strip() != person:
            raise Refusal("erase-unconfirmed")
        async with _opened(settings) as store:
            async with store.writing() as records:
                await records.personal.erase(person, Phrase("erased").plain(settings.language or "en"))
            _say(settings, Phrase("erase-done"))
            if any((settings.home / ASIDE).glob("*")):
                _say(settings, Phrase("erase-aside", path=str(settings.home / ASIDE)))
            try:
                await store.scrub()
            except StoreUnavailable as error:
                raise Refusal("erase-unscrubbed", cause=str(error)) from error

    settings, typed = read_settings(), ""
    carry_out(settings, warn())
    if not yes:
        _say(settings, Phrase("erase-type", key=person))
        typed = sys.stdin.readline()
    carry_out(settings, work())


@contextmanager
def _failing_plainly() -> Iterator[Settings]:
    """For blocking work: inside `carry_out`, Ctrl-C would wait for its end."""
    settings = read_settings()
    with refusing_plainly(settings.language or "en"):
        yield settings


@asynccontextmanager
async def _opened(settings: Settings) -> AsyncIterator["Store"]:
    from bots.home import prepare
    from core.store import StoreUnavailable
    from storage.database import open_database

    prepare(settings.home)
    try:
        async with open_database(settings.database, settings.home / "checkpoints.db") as store:
            yield store
    except StoreUnavailable as error:
        raise Refusal("data-unavailable", cause=str(error)) from error


def _tokens(settings: Settings) -> list[str]:
    """Not the database's password or a stand-in key such as "not-needed": a document may hold those words."""
    from core.secrecy import SHORTEST

    long_enough = (one for one in settings.secrets if len(one) >= SHORTEST and one not in settings.database)
    return [one for one in long_enough if any(map(str.isdigit, one)) or len(one) >= 3 * SHORTEST]


def _say(settings: Settings, *phrases: Phrase) -> None:
    for phrase in phrases:
        typer.echo(_printable(phrase.plain(settings.language or "en")))


def _printable(text: str) -> str:
    """People choose their own names, escape codes included."""
    return "".join(one if one.isprintable() or one.isspace() else "\ufffd" for one in text)
