"""Loads the plugins, and gives them their ports."""

import os
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from adapters.formats.worker import FormatWorker
from adapters.plugins.finding import Found, in_folder, installed
from adapters.plugins.loader import loaded, skip
from adapters.plugins.ports import FOLDERS, Ports
from adapters.sandbox.terms import Result
from bots import logs
from bots.settings import Settings
from bots.settings.code import PLUGINS
from bots.settings.file import saved_settings
from bots.wiring.code import ROOT, limits_of, sandbox_of
from bots.wiring.fetching import fetcher_for
from core.commands.catalog import built_in
from core.connectors.toolbox import Item, Toolbox
from core.heartbeat import bus
from core.services import Services
from core.store import StoreUnavailable
from core.texts import Phrase
from core.times import utc_now

Say = Callable[[Phrase], None]


@asynccontextmanager
async def plugins_loaded(settings: Settings, services: Services, say: Say) -> AsyncIterator[None]:
    """In every process, before any work is taken up."""
    ports = ports_for(settings, say, services)
    async with loaded(every_plugin(ports), ports):
        yield


def every_plugin(ports: Ports) -> list[Found]:
    folder = ports.home / PLUGINS
    try:
        return [*installed(), *in_folder(folder)]
    except OSError as error:
        skip(str(folder), Phrase("plugin-raised", cause=error.strerror or ""), ports)
        return list(installed())


def ports_for(settings: Settings, say: Say, services: Services | None = None) -> Ports:
    """Without services, plugins can be set up and looked at, but announce nothing."""
    now, zone = services.now if services else utc_now, ZoneInfo(settings.time_zone)
    # By now `.env` is part of the environment.
    variables = (*saved_settings(settings.home).items(), *os.environ.items())
    secret_files: list[Path] = []

    def conceal(values: Iterable[str]) -> None:
        secrets = list(values)
        logs.conceal(secrets)
        if services:
            services.secrets.add(secrets)

    def hide(text: str) -> str:
        return logs.hide(services.secrets.hide(text) if services else text)

    async def announce(source: str, item: Item) -> None:
        if not services:
            raise StoreUnavailable
        await bus.announce(services, source, item)

    return Ports(
        home=settings.home,
        variables={name.upper(): value for name, value in variables if value.strip()},
        toolbox=services.toolbox if services else Toolbox(),
        commands=services.commands if services else built_in(),
        fetcher=fetcher_for(settings),
        formats=services.formats if services else FormatWorker(),
        now=lambda: now().astimezone(zone),
        conceal=conceal,
        hide=hide,
        secret_files=secret_files,
        announce=announce,
        sandboxed=partial(_sandboxed, settings, secret_files),
        say=say,
    )


def _sandboxed(
    settings: Settings,
    secret_files: Sequence[Path],
    arguments: Sequence[str],
    readable: Sequence[Path],
    writable: Sequence[Path],
) -> Awaitable[Result]:
    from adapters.sandbox.lending import Lender
    from storage.location import sqlite_file

    private = [settings.home, Path(".env").absolute(), *secret_files]
    if database := sqlite_file(settings.database):
        private += [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm")]
    programs = [ROOT, Path(sys.prefix)]
    lender = Lender(sandbox_of(settings), limits_of(settings), settings.home / FOLDERS, private, programs)
    return lender.run(arguments, readable, writable)
