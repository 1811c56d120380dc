"""What polling and the webhook share: updates are committed before Telegram hears "ok"."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from aiogram import Bot
from aiogram.types import User

from adapters.telegram.errors import platform_errors
from adapters.telegram.incoming import moved
from adapters.telegram.menu import Menu, Menus
from core.delivery.persistence import persist
from core.delivery.platform import PlatformError, Receiver, Unauthorized
from core.events import Event

log = logging.getLogger(__name__)

FIRST_DELAY, LONGEST_DELAY = 0.1, 30.0


class Intake(ABC):
    def __init__(self, bot: Bot, menu: Menu, receive: Receiver) -> None:
        self.report: Callable[[bool], None] = lambda listening: None
        self.menus = Menus(bot, menu)
        self._bot, self._receive = bot, receive
        self._chores: set[asyncio.Task[Any]] = set()

    async def run(self) -> None:
        try:
            me = await persist(self._identify, first=FIRST_DELAY, final=(Unauthorized,))
            self._start(self.menus.keep())
            await self._listen(me)
        finally:
            self.report(False)
            for chore in self._chores:
                chore.cancel()

    def note_move(self, old: str, new: str) -> None:
        """For a move whose announcement was missed. If this is lost too, the next start learns it again."""
        self._start(self._commit([moved(self._bot.id, old, new)]))

    @abstractmethod
    async def _listen(self, me: User) -> None: ...

    async def _take(self, updates: Sequence[dict[str, Any]], me: User) -> bool:
        """False if they were not committed, and so must come again."""
        events = [event for update in updates if (event := self.menus.read(update, me))]
        if events and not await self._commit(events):
            return False
        for update in updates:
            if isinstance(press := update.get("callback_query"), dict) and "id" in press:
                self._start(self._answer(str(press["id"])))
        return True

    async def _commit(self, events: Sequence[Event]) -> bool:
        try:
            await self._receive(events)
        except Exception:
            log.exception("Telegram updates were not recorded and will come again")
            return False
        self.menus.note(events)
        return True

    async def _identify(self) -> User:
        with platform_errors(self._bot.token):
            return await self._bot.get_me()

    def _start(self, work: Coroutine[None, None, object]) -> None:
        chore = asyncio.create_task(work)
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)

    async def _answer(self, press: str) -> None:
        try:
            with platform_errors(self._bot.token):
                await self._bot.answer_callback_query(press)
        except PlatformError as error:
            log.info("A button was left spinning: %s", error)
