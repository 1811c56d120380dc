"""The bot's part in a change of itself: to give way to the guardian, prove healthy and tell the outcome."""

import asyncio
import logging
import os
import shutil
import sys
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NoReturn

from bots.monitoring.health import Monitor
from bots.self_change import guardian
from bots.self_change.guardian import APPROVED, KEPT, ON_TRIAL, UNDONE, Journal
from bots.settings import Settings
from bots.wiring import Chancery
from core.connectors.toolbox import State, Toolbox
from core.delivery.persistence import persist
from core.events import Address, Conversation
from core.replies import Reply
from core.texts import Phrase

log = logging.getLogger(__name__)

GLANCE_SECONDS = 0.25
LAST_WORK_SECONDS = 20  # what takes longer is taken up after the restart


class Restarter:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._folder = settings, settings.self_change_folder
        self._is_guarded = os.environ.get(guardian.GUARDIAN) == str(os.getppid())
        self.wanted = asyncio.Event()
        if self._folder.is_dir():
            guardian.recover(self._folder)

    @asynccontextmanager
    async def watching(self, chancery: Chancery, *, chat: bool, piped: bool) -> AsyncIterator[None]:
        """A pipe's lines would be lost in a restart, so that waits for the last of them."""
        monitor, is_ending = Monitor(chancery.services, self._settings.home), False
        toolbox = chancery.services.toolbox

        async def working(journal: Journal) -> set[str]:
            health = await monitor.health()
            parts = {} if chat else dict(health.listening)
            parts |= {"database": health.database in ("ok", "busy"), "model": health.model == "ok"}
            parts["plugins"] = _none_is_harmed(toolbox, journal.plugins)
            return {name for name, works in parts.items() if works}

        async def watch() -> None:
            well_since = None
            while True:
                journal = Journal.read(self._folder)
                if journal and journal.stage in (KEPT, UNDONE):
                    await persist(partial(self._tell, chancery, journal))
                elif journal and journal.stage == ON_TRIAL and self._is_guarded:
                    is_well = await working(journal) >= {"database", *journal.healthy}
                    well_since = (well_since or time.monotonic()) if is_well else None
                    if well_since and time.monotonic() - well_since >= self._settings.self_watch_seconds:
                        (self._folder / guardian.HEALTHY).touch()
                elif journal and journal.stage == APPROVED and not self._settings.self_change:
                    journal.cause = "off"
                    journal.write(self._folder, UNDONE)
                elif journal and journal.stage == APPROVED and (is_ending or not piped):
                    with suppress(TimeoutError):
                        await asyncio.wait_for(chancery.desk.until_idle(), LAST_WORK_SECONDS)
                    journal.plugins = {name: plugin.state for name, plugin in toolbox.plugins.items()}
                    journal.healthy = sorted(await working(journal))
                    journal.write(self._folder, APPROVED)
                    self.wanted.set()
                    return
                elif is_ending:
                    return
                await asyncio.sleep(GLANCE_SECONDS)

        watcher = asyncio.create_task(watch())
        watcher.add_done_callback(_log_failure)
        try:
            yield
            if piped:
                is_ending = True
                await watcher
                await chancery.desk.until_idle()
        finally:
            watcher.cancel()
            await asyncio.gather(watcher, monitor.close(), return_exceptions=True)

    def restart(self) -> NoReturn:
        """Call it with everything closed."""
        logging.shutdown()
        sys.stdout.flush()
        sys.stderr.flush()
        if self._is_guarded:
            os._exit(guardian.RESTART)
        program = shutil.copy(guardian.__file__, str(self._folder))
        again = [sys.executable, *sys.orig_argv[1:]]
        os.execv(sys.executable, [sys.executable, "-I", "-S", program, str(self._folder), *again])

    async def _tell(self, chancery: Chancery, journal: Journal) -> None:
        facts = {"name": journal.name, "old": journal.old[:10], "new": journal.new[:10]}
        if journal.stage == UNDONE:
            news = Phrase("self-change-undone", cause=journal.cause, **facts)
        else:
            news = Phrase("self-change-built-on" if journal.cause else "self-change-kept", **facts)
        log.warning("%s", news.plain())
        if journal.approver:
            place = journal.approver["address"]
            address = Address(**place | {"conversation": Conversation(**place["conversation"])})
            async with chancery.services.store.writing() as records:
                await records.outbox.add(address, Reply(news.rich(journal.approver["language"])))
                if journal.stage == UNDONE:
                    await records.code.note_undone(journal.name, journal.new)
            chancery.services.courier.call(address.conversation)
        (self._folder / guardian.JOURNAL).unlink()


def _none_is_harmed(toolbox: Toolbox, before: Mapping[str, str]) -> bool:
    """A change may add or remove a plugin, but neither break one nor leave one that was on doing nothing."""
    is_newly_broken = any(before.get(name) != State.BROKEN for name in toolbox.broken)
    were_on = (plugin for name, plugin in toolbox.plugins.items() if before.get(name) == State.ON)
    return not is_newly_broken and all(plugin.state is State.ON for plugin in were_on)


def _log_failure(watcher: asyncio.Task[None]) -> None:
    if not watcher.cancelled() and (error := watcher.exception()):
        log.error("Changes of Chancery itself are no longer followed", exc_info=error)
