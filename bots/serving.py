"""The life of `chancery run` and `chancery chat`."""

import asyncio
from collections.abc import Sequence
from contextlib import nullcontext, suppress

from adapters.terminal.platform import Terminal
from adapters.terminal.screen import Screen
from bots.home import occupied
from bots.logs import start_logging
from bots.monitoring.endpoints import monitored
from bots.scheduler import scheduled_jobs
from bots.settings import Settings
from bots.signals import ending_on_signals
from bots.wiring import Chancery, assembled, messengers
from core.commands.catalog import built_in
from core.delivery.platform import Platform, Rejected
from core.interruption import Interrupted, unless
from core.texts import Phrase, Refusal


async def serve(settings: Settings, *, chat: bool) -> None:
    ending = ending_on_signals()
    with occupied(settings.home, settings.database), suppress(Interrupted):
        start_logging(settings.home, to_stderr=not chat)
        await unless(ending, _serve(settings, chat))


async def _serve(settings: Settings, chat: bool) -> None:
    commands = built_in()
    screen = Screen(settings.language or "en", list(commands.commands), chat=chat)

    async def until_idle() -> None:
        await chancery.desk.until_idle()

    platforms: Sequence[Platform]
    if chat:
        platforms = [Terminal(screen, settings.home / "exports", settings.language or "", until_idle)]
    else:
        platforms = messengers(settings, commands)
    async with (
        assembled(settings, commands, platforms, screen, patient=chat and not screen.keyboard) as chancery,
        scheduled_jobs(chancery.services, chancery.desk, settings.idle_seconds),
        nullcontext() if chat else monitored(settings, chancery.services, screen.say),
    ):
        if not chat:
            await _announce(chancery, platforms, screen)
        await _listen(chancery, platforms, screen)


async def _announce(chancery: Chancery, platforms: Sequence[Platform], screen: Screen) -> None:
    names = ", ".join(platform.name.title() for platform in platforms)
    screen.reply(Phrase("console-serving", platforms=names).rich(screen.language))
    async with chancery.services.store.reading() as records:
        code = await chancery.services.access.offer_ownership(records.people)
    if code:
        screen.reply(Phrase("console-owner-code", code=code).rich(screen.language))


async def _listen(chancery: Chancery, platforms: Sequence[Platform], screen: Screen) -> None:
    """One platform's bad token or taken port does not take the other down."""

    async def refused(platform: Platform) -> bool:
        try:
            await platform.listen(chancery.desk.receive)
        except Rejected as error:
            screen.say(Phrase("console-platform-refused", platform=platform.name.title(), cause=str(error)))
        except Refusal as refusal:
            screen.say(refusal.phrase)
        else:
            return False
        return True

    async with asyncio.TaskGroup() as group:
        listeners = [group.create_task(refused(platform)) for platform in platforms]
    if all(listener.result() for listener in listeners):
        raise Refusal("console-nothing-served")
