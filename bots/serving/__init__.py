"""The life of `chancery run`, `chat` and `worker`."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING

from adapters.messengers import title_of
from adapters.terminal.platform import Terminal
from adapters.terminal.screen import Screen
from bots.home import occupied, prepare
from bots.logs import start_logging
from bots.monitoring.endpoints import monitored
from bots.serving.captions import captions_served
from bots.serving.hooks import hooks_served
from bots.serving.page import page_served
from bots.serving.scheduler import scheduled_jobs
from bots.settings import Settings
from bots.signals import ending_on_signals
from bots.wiring import Chancery, assembled, messengers
from core.commands.catalog import built_in
from core.delivery.attendant import Attendant
from core.delivery.persistence import persist
from core.delivery.platform import Platform, Rejected
from core.delivery.rota import Rota
from core.events import Conversation
from core.interruption import Interrupted, unless
from core.preferences import EVERYONE, Preference
from core.store import StoreUnavailable
from core.texts import Phrase, Refusal

if TYPE_CHECKING:
    from bots.self_change.restarting import Restarter


async def serve(settings: Settings, *, chat: bool) -> None:
    if settings.has_postgres and not chat:
        await serve_with_others(settings, may_lead=True)
        return
    ending = ending_on_signals()
    restarter = None
    with occupied(settings.home, settings.database), suppress(Interrupted):
        start_logging(settings.home, to_stderr=not chat)
        if settings.self_change or (settings.self_change_folder / "journal.json").exists():
            from bots.self_change.restarting import Restarter

            restarter = Restarter(settings)
        serving = _serve(settings, chat, restarter)
        await unless(ending, unless(restarter.wanted, serving) if restarter else serving)
    if restarter and restarter.wanted.is_set() and not ending.is_set():
        restarter.restart()


async def serve_with_others(settings: Settings, *, may_lead: bool) -> None:
    """The database says who does what, so processes may share a data folder."""
    if not settings.has_postgres:
        raise Refusal("worker-needs-postgres")
    if not settings.messengers:
        raise Refusal("worker-needs-tokens")
    ending = ending_on_signals()
    prepare(settings.home)
    start_logging(settings.home, to_stderr=True)
    with suppress(Interrupted):
        await unless(ending, _serve_with_others(settings, may_lead))


async def _serve(settings: Settings, chat: bool, restarter: "Restarter | None" = None) -> None:
    commands = built_in()
    screen = Screen(settings.language or "en", list(commands.commands), chat=chat)

    async def until_idle() -> None:
        await chancery.desk.until_idle()

    platforms: Sequence[Platform]
    if chat:
        platforms = [Terminal(screen, settings.home / "exports", settings.language or "", until_idle)]
    else:
        platforms = messengers(settings, commands)
    piped = chat and not screen.keyboard
    async with (
        assembled(settings, commands, platforms, screen, patient=piped) as chancery,
        nullcontext() if chat else monitored(settings, chancery.services, screen.say),
        _leading(settings, chancery, screen),
        restarter.watching(chancery, chat=chat, piped=piped) if restarter else nullcontext(),
    ):
        if not chat:
            await _announce(chancery, platforms, screen)
        await _listen(chancery, platforms, screen)


async def _serve_with_others(settings: Settings, may_lead: bool) -> None:
    try:
        from storage.cluster.member import Duties, Member
    except ImportError as error:
        raise Refusal("worker-needs-extra", cause=str(error)) from error

    commands, member = built_in(), Member(settings.database)
    screen = Screen(settings.language or "en", list(commands.commands), chat=False)
    platforms, rota = messengers(settings, commands), Rota(member.peers, member)

    async def lead() -> None:
        rota.leads = True
        try:
            await persist(chancery.desk.resume)
            async with _leading(settings, chancery, screen):
                await persist(partial(_announce, chancery, platforms, screen))
                await _listen(chancery, platforms, screen)
        finally:
            rota.leads = False

    async def abandoned(conversation: Conversation) -> None:
        with suppress(StoreUnavailable):  # a crash that goes uncounted must not keep the chat waiting
            async with services.store.writing(own_rows=True) as records:
                await records.inbox.suspect(conversation)

    async with (
        assembled(settings, commands, platforms, screen, rota=rota) as chancery,
        monitored(settings, chancery.services, screen.say),
    ):
        services = chancery.services
        works = settings.run_works or not may_lead
        screen.say(Phrase("console-joined", role="run" if may_lead else "worker"))
        duties = Duties(
            platforms=[platform.name for platform in platforms],
            joined=chancery.desk.rejoin,
            abandoned=abandoned,
            attend=Attendant(services, chancery.desk).attend if works else None,
            at_once=settings.worker_conversations,
            lead=lead if may_lead else None,
        )
        await member.run(duties)


@asynccontextmanager
async def _leading(settings: Settings, chancery: Chancery, screen: Screen) -> AsyncIterator[None]:
    """What only one process does: it keeps the clock and holds the ports."""
    async with (
        scheduled_jobs(chancery.services, chancery.desk, settings.idle_seconds),
        page_served(settings, chancery, screen.say),
        hooks_served(settings, chancery.services, screen.say),
        captions_served(settings, chancery.services, screen.say),
    ):
        yield


async def _announce(chancery: Chancery, platforms: Sequence[Platform], screen: Screen) -> None:
    names = ", ".join(title_of(platform.name) for platform in platforms)
    services = chancery.services
    async with services.store.reading() as records:
        code = await services.access.offer_ownership(records.people)
        digest = services.access.owner_digest  # an attendant may yet put the stored one in its place
    if services.courier.rota.pool:
        async with services.store.writing() as records:
            await records.preferences.set(Preference.OWNER_CODE, EVERYONE, digest)
        services.access.expect_owner(digest)
    screen.reply(Phrase("console-serving", platforms=names).rich(screen.language))
    if code:
        screen.reply(Phrase("console-owner-code", code=code).rich(screen.language))


async def _listen(chancery: Chancery, platforms: Sequence[Platform], screen: Screen) -> None:
    """One platform's bad token or taken port does not take the other down."""

    async def refused(platform: Platform) -> bool:
        try:
            await platform.listen(chancery.desk.receive)
        except Rejected as error:
            screen.say(Phrase("console-platform-refused", platform=title_of(platform.name), cause=str(error)))
        except Refusal as refusal:
            screen.say(refusal.phrase)
        else:
            return False
        return True

    async with asyncio.TaskGroup() as group:
        listeners = [group.create_task(refused(platform)) for platform in platforms]
    if all(listener.result() for listener in listeners):
        raise Refusal("console-nothing-served")
