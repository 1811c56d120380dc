"""Keeps the command table in step with the database, whichever process changes that."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress

from core.commands.table import Command, Pace
from core.services import Services
from core.store import Records, StoreUnavailable
from core.turn import Turn
from core.workflows.records import Heading
from core.workflows.running import Stored

log = logging.getLogger(__name__)

LOOK_AGAIN = 60.0  # seconds; word can be lost, and `chancery data erase` sends none
_CHANGED = "commands"


async def load_commands(services: Services, *scopes: str) -> None:
    """Those of every scope, if none is named."""
    async with services.loading_commands, services.store.reading() as records:
        found = await records.commands.headings(*scopes)
        held = services.commands.stored
        gone = {scope: () for scope in scopes or held if scope in held}
        _hold(services, {**gone, **found})


@asynccontextmanager
async def changing(turn: Turn, scope: str) -> AsyncIterator[Records]:
    """The turn's commit. The table has the change before its reply can be sent."""
    services = turn.services
    async with services.loading_commands:
        async with turn.commit() as records:
            yield records
            found = await records.commands.headings(scope)
        _hold(services, found)
    services.peers.tell(_CHANGED, scope)


@asynccontextmanager
async def following_commands(services: Services) -> AsyncIterator[None]:
    changed = asyncio.Queue[str]()

    async def follow() -> None:
        while True:
            scopes = []
            with suppress(TimeoutError):
                scopes.append(await asyncio.wait_for(changed.get(), LOOK_AGAIN))
            try:
                await load_commands(services, *scopes)
            except StoreUnavailable as error:
                log.warning("The stored commands were not read again: %s", error)

    services.peers.listen(_CHANGED, lambda scope, _: changed.put_nowait(scope))
    await load_commands(services)
    task = asyncio.create_task(follow())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


def _hold(services: Services, found: Mapping[str, Sequence[Heading]]) -> None:
    for scope, headings in found.items():
        commands = [
            Command(h.name, Stored(h.name), Pace.THINKS, h.arguments, about=h.about) for h in headings
        ]
        services.commands.hold(scope, commands)
