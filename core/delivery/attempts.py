"""Runs one entry to its end, and gives up on one that keeps failing or takes the process down with it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial

from core.commands.table import Pace
from core.delivery.persistence import persist
from core.delivery.records import Entry
from core.services import Services
from core.store import StoreUnavailable
from core.tally import Counted, Timed
from core.texts import Phrase
from core.turn import Turn

log = logging.getLogger(__name__)

MOST_ERRORS = 3
ERROR_PAUSE = 0.2  # seconds
ALONE_FROM = 2  # crashes after which suspects run one at a time, so that only the guilty one is set aside
MOST_CRASHES = 4


class Attempts:
    def __init__(self, services: Services, handle: Callable[[Turn], Awaitable[None]]) -> None:
        self._services = services
        self._handle = handle
        self._suspects: set[int] = set()
        self._on_trial: set[int] = set()
        self._cleared: set[int] = set()  # acquitted, but not yet in the tables
        self._alone = asyncio.Lock()
        self._together: set[asyncio.Event] = set()  # for each suspect that runs beside others, its end

    def suspect(self, entries: Iterable[Entry]) -> None:
        """Only what the last process left has its start recorded; other turns are spared that write."""
        self._suspects.update(entry.number for entry in entries)

    async def acquit(self, among: set[int] | None = None) -> None:
        """At a clean stop: it was not their doing."""
        ended = set(self._on_trial) if among is None else self._on_trial & among
        self._on_trial -= ended
        self._suspects -= among or set()
        numbers, self._cleared = ended | self._cleared, set()
        if numbers:
            try:
                await self._note_tries(numbers, -1)
            except StoreUnavailable:  # as when the database's restart is what stopped them
                self._cleared |= numbers

    async def run(self, entry: Entry, new_turn: Callable[[], Turn]) -> None:
        if entry.number not in self._suspects:
            await self._try(new_turn)
            return
        self._suspects.remove(entry.number)
        if entry.tries >= MOST_CRASHES:
            log.error("Event %s is set aside: the process died each time that it ran", entry.event.id)
            await persist(lambda: self._set_aside(new_turn(), "request-crashes"))
            return
        async with self._dock(entry):
            await persist(partial(self._note_tries, {entry.number}, 1))
            self._on_trial.add(entry.number)
            await self._try(new_turn)
            self._on_trial.remove(entry.number)

    @asynccontextmanager
    async def _dock(self, entry: Entry) -> AsyncIterator[None]:
        """One that runs alone has no other suspect beside it, not even one that has seen fewer crashes."""
        if self._services.commands.pace(entry.event) is Pace.AT_ONCE:
            yield
        elif entry.tries >= ALONE_FROM:
            async with self._alone:
                for ended in list(self._together):
                    await ended.wait()
                yield
        else:
            async with self._alone:
                self._together.add(ended := asyncio.Event())
            try:
                yield
            finally:
                self._together.remove(ended)
                ended.set()

    async def _try(self, new_turn: Callable[[], Turn]) -> None:
        for errors in range(MOST_ERRORS):
            if errors:
                await asyncio.sleep(errors * ERROR_PAUSE)
            if await persist(lambda: self._once(new_turn())):
                return
        await persist(lambda: self._set_aside(new_turn(), "request-failed"))

    async def _once(self, turn: Turn) -> bool:
        """Whether the turn came to its end."""
        started, tally, platform = time.monotonic(), self._services.tally, turn.conversation.platform
        try:
            await self._handle(turn)
        except Exception as error:
            if isinstance(error, StoreUnavailable) and not turn.finished:
                raise
            log.exception("Event %s failed", turn.event.id)
            tally.count(Counted.FAILED, platform)
            return turn.finished
        tally.time(Timed.TURN, platform, time.monotonic() - started)
        return True

    async def _set_aside(self, turn: Turn, why: str) -> None:
        await turn.recognise()
        await turn.keep(Phrase(why, words=turn.opening_words), automatic=False)
        self._services.tally.count(Counted.SET_ASIDE, turn.conversation.platform)

    async def _note_tries(self, numbers: set[int], change: int) -> None:
        async with self._services.store.writing() as records:
            await records.inbox.note_tries(numbers, change)
