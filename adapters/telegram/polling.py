"""Long polling that confirms a batch only once it is committed, which aiogram's dispatcher cannot do."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from aiogram import Bot
from aiogram.methods import TelegramMethod
from aiogram.types import BotCommand, User

from adapters.telegram.errors import platform_errors
from adapters.telegram.incoming import read_update
from core.delivery.platform import PlatformError, Receiver, Throttled, Unreachable

log = logging.getLogger(__name__)

POLL_SECONDS = 25
FIRST_DELAY, LONGEST_DELAY = 0.1, 30.0

Menu = Callable[[str], Sequence[tuple[str, str]]]


class GetRawUpdates(TelegramMethod[list[dict[str, Any]]]):
    """Leaves updates unparsed: with aiogram's own method, one odd update would block the queue for a day."""

    __returning__ = list[dict[str, Any]]
    __api_method__ = "getUpdates"

    offset: int | None
    timeout: int
    allowed_updates: list[str]


class Poller:
    def __init__(self, bot: Bot, menu: Menu, receive: Receiver) -> None:
        self._bot, self._menu, self._receive = bot, menu, receive
        self._names = {name for name, _ in menu("en")}
        self._me: User | None = None
        self._offset: int | None = None
        self._chores: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        delay = FIRST_DELAY
        try:
            while True:
                try:
                    if await self._take_batch():
                        delay = FIRST_DELAY
                        continue
                except Throttled as error:
                    await asyncio.sleep(error.seconds)
                    continue
                except Unreachable as error:
                    log.warning("%s; polling again in %.1f s", error, delay)
                await asyncio.sleep(delay)
                delay = min(delay * 2, LONGEST_DELAY)
        finally:
            for chore in self._chores:
                chore.cancel()

    async def _take_batch(self) -> bool:
        """False if the batch was not committed, and so will come again."""
        me = await self._identify()
        updates = await self._poll()
        events = [event for update in updates if (event := read_update(update, me, self._names))]
        try:
            if events:
                await self._receive(events)
        except Exception:
            log.exception("Telegram updates were not recorded and will be fetched again")
            return False
        # An offset is dropped once it has confirmed its batch: after an idle week ids may restart below it.
        self._offset = max(update["update_id"] for update in updates) + 1 if updates else None
        for update in updates:
            if press := update.get("callback_query", {}).get("id"):
                self._start(self._answer(press))
        return True

    async def _identify(self) -> User:
        if self._me is None:
            with platform_errors(self._bot.token):
                self._me = await self._bot.get_me()
            self._start(self._set_menu("en", None))
            self._start(self._set_menu("ru", "ru"))
        return self._me

    async def _poll(self) -> list[dict[str, Any]]:
        kinds = ["message", "callback_query"]
        method = GetRawUpdates(offset=self._offset, timeout=POLL_SECONDS, allowed_updates=kinds)
        try:
            with platform_errors(self._bot.token):
                return await self._bot(method, request_timeout=POLL_SECONDS + 10)
        except Unreachable as error:
            if "webhook is active" in str(error):
                with platform_errors(self._bot.token):
                    await self._bot.delete_webhook()
            raise

    def _start(self, work: Coroutine[None, None, None]) -> None:
        chore = asyncio.create_task(work)
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)

    async def _set_menu(self, language: str, code: str | None) -> None:
        menu = [BotCommand(command=name, description=about[:256]) for name, about in self._menu(language)]
        try:
            with platform_errors(self._bot.token):
                await self._bot.set_my_commands(menu[:100], language_code=code)
        except PlatformError as error:
            log.warning("The %s command menu was not set: %s", language, error)

    async def _answer(self, press: str) -> None:
        try:
            with platform_errors(self._bot.token):
                await self._bot.answer_callback_query(press)
        except PlatformError as error:
            log.info("A button was left spinning: %s", error)
