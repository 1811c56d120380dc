"""Builds the product from its settings, a file for each feature. Here the core meets adapters and storage."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from adapters.formats.worker import FormatWorker
from adapters.http import server_at
from bots.settings import Settings
from bots.settings.addresses import split_address
from bots.wiring.code import workshop_for
from bots.wiring.delegation import staff_for
from bots.wiring.heartbeat import pulse_for
from bots.wiring.images import studio_for
from bots.wiring.meetings import meetings_for
from bots.wiring.models import open_models
from bots.wiring.plugins import plugins_loaded
from bots.wiring.search import search_for
from bots.wiring.transcripts import transcripts_for
from bots.wiring.usage import usage_kept
from bots.wiring.voice import transcriber_for
from core.access.rules import LOCAL_PLATFORM, Access
from core.commands.table import CommandTable
from core.conversation.graph import ConversationGraph
from core.delivery.allowance import Allowance
from core.delivery.courier import Courier
from core.delivery.desk import Desk
from core.delivery.platform import Platform
from core.delivery.rota import Rota
from core.memory.service import Memory
from core.model.port import SetupScreen
from core.overview import Browsing, Overview
from core.preferences import EVERYONE, Preference
from core.secrecy import Secrets
from core.services import Services
from core.tally import Tally
from core.times import Clock, utc_now
from core.workflows.following import following_commands
from storage.checkpoints import open_checkpoints
from storage.database import open_database

SEND_GRACE = 3.0  # seconds


@dataclass(frozen=True)
class Chancery:
    services: Services
    desk: Desk


def messengers(settings: Settings, commands: CommandTable) -> list[Platform]:
    """Their SDKs are slow to import, so only those in use are."""
    server = server_at(*split_address(settings.listen))
    return [messenger.platform(commands, server) for messenger in settings.messengers]


@asynccontextmanager
async def assembled(
    settings: Settings,
    commands: CommandTable,
    platforms: Sequence[Platform],
    screen: SetupScreen,
    *,
    patient: bool = False,
    now: Clock = utc_now,
    rota: Rota | None = None,
) -> AsyncIterator[Chancery]:
    """Running, with the last process's work taken up; the platforms have yet to be told to listen.

    With a rota that has a pool, nothing is taken up: it waits to be handed to a worker.
    """
    rota = rota or Rota()
    async with AsyncExitStack() as stack:
        for platform in platforms:
            stack.push_async_callback(platform.close)
        store = await stack.enter_async_context(
            open_database(settings.database, settings.home / "checkpoints.db")
        )
        checkpoints = await stack.enter_async_context(
            open_checkpoints(settings.home / "checkpoints.db", settings.database)
        )
        peers, tally, secrets = rota.peers, Tally(), Secrets(settings.secrets)
        models, caller = await stack.enter_async_context(
            open_models(settings, screen, peers, tally, secrets, patient=patient)
        )
        is_limited = settings.rate_limits and all(platform.name != LOCAL_PLATFORM for platform in platforms)
        services = Services(
            store=store,
            courier=Courier(
                store, platforms, paced=settings.rate_limits, tally=tally, secrets=secrets, rota=rota
            ),
            caller=caller,
            formats=FormatWorker(),
            access=Access(settings.owners, settings.allow),
            commands=commands,
            workshop=workshop_for(settings),
            pulse=pulse_for(settings),
            staff=staff_for(settings),
            studio=studio_for(settings),
            meetings=meetings_for(settings),
            transcriber=transcriber_for(settings),
            transcripts=transcripts_for(settings),
            keep_messages=settings.keep_messages,
            time_zone=settings.time_zone,
            now=now,
            search=search_for(settings, store, models, screen),
            allowance=Allowance(settings.messages_per_minute if is_limited else None),
            paste_seconds=settings.paste_seconds,
            peers=peers,
            tally=tally,
            secrets=secrets,
            memory=Memory(extracts=settings.memory_extraction),
        )
        await stack.enter_async_context(usage_kept(settings, services, screen.say))
        await stack.enter_async_context(plugins_loaded(settings, services, screen.say))
        await stack.enter_async_context(following_commands(services))
        for platform in platforms:
            if isinstance(platform, Browsing):
                platform.browse(Overview(services))
        stack.push_async_callback(services.search.close)
        stack.push_async_callback(services.memory.close)
        desk = Desk(services, ConversationGraph(checkpoints).handle)
        stack.push_async_callback(services.courier.close, SEND_GRACE)
        stack.push_async_callback(desk.close)
        async with store.reading() as records:
            models.start(await records.preferences.get(Preference.MODEL, EVERYONE))
            if not settings.has_postgres:  # no other process adds to it
                services.memory.scopes = await records.memory.scopes()
        if not rota.pool:
            await desk.resume()
        yield Chancery(services, desk)
