"""Keeps Telegram's command menus: the default one, and one for each chat that has commands of its own."""

import asyncio
import logging
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from aiogram import Bot
from aiogram.types import BotCommand, BotCommandScopeChat, User

from adapters.telegram.errors import platform_errors
from adapters.telegram.incoming import read_update
from core.commands.table import MENU_SIZE
from core.delivery.persistence import persist
from core.delivery.platform import Rejected
from core.events import Conversation, Event, Notice
from core.overview import ChatCommands
from core.preferences import EVERYONE
from core.richtext import excerpt
from core.texts import LANGUAGES

log = logging.getLogger(__name__)

# Telegram also caps a menu's total size, at about 5 kB by others' trials, and does not publish the figure.
DESCRIPTION_LENGTHS = (256, 48, 32, 20, 8)  # the first that it takes
_TOO_LARGE = "BOT_COMMANDS_TOO_MUCH"
CHAT_PAUSE = 0.25  # seconds; most of the 30 calls a second are left for answers

Menu = Callable[[str], Sequence[tuple[str, str]]]


@dataclass(frozen=True)
class _Names(Container[str]):
    """Asked only about a command that is not addressed to the bot."""

    has: Callable[[str], bool]

    def __contains__(self, name: object) -> bool:
        return self.has(str(name))


class Menus:
    def __init__(self, bot: Bot, default: Menu) -> None:
        self._bot, self._default = bot, default
        self._chats: ChatCommands | None = None
        self._fixed: Container[str] = {name for name, _ in default("en")}
        self._outdated: dict[str, None] = {}  # scopes; the last one is set first
        self._has_work = asyncio.Event()

    def follow(self, chats: ChatCommands) -> None:
        """Call it before `keep`. Without it there is only the default menu."""
        self._chats, self._fixed = chats, chats.table.reserved

    def read(self, update: dict[str, Any], me: User) -> Event | None:
        """Reads an update, knowing the commands of its chat."""
        event = read_update(update, me, _Names(partial(self._is_ours, update)))
        if event and self._chats:
            self._chats.note(event)
        return event

    def note(self, events: Sequence[Event]) -> None:
        """Once they are committed. A chat that has moved or let the bot in again has no menu yet."""
        for event in events:
            if self._chats and event.notice in (Notice.MOVED, Notice.LET_IN):
                self._mark(self._chats.scope(event.conversation))

    async def keep(self) -> None:
        """Until cancelled. It sets them all at first, since a release may have changed the built-ins."""
        watchers = self._chats.table.watchers if self._chats else []
        watchers.append(self._mark)
        self._mark(EVERYONE)
        try:
            while await self._has_work.wait():
                self._has_work.clear()
                while self._outdated:
                    await self._publish(self._outdated.popitem()[0])
        finally:
            watchers.remove(self._mark)

    def _mark(self, changed: str) -> None:
        """A chat's menu replaces the default one whole, so a change for everyone outdates them all."""
        own = self._chats.scopes("telegram", str(self._bot.id)) if self._chats else []
        for scope in (*own, EVERYONE):
            if changed in (scope, EVERYONE):
                self._outdated.pop(scope, None)
                self._outdated[scope] = None
                self._has_work.set()

    async def _publish(self, scope: str) -> None:
        for language in LANGUAGES:
            try:
                await self._fit(scope, language)
            except Rejected as error:
                log.warning("The %s command menu for %s was not set: %s", language, scope, error)
        if scope != EVERYONE:
            await asyncio.sleep(CHAT_PAUSE)

    async def _fit(self, scope: str, language: str) -> None:
        for longest in DESCRIPTION_LENGTHS:
            try:
                await persist(partial(self._set, scope, language, longest))
            except Rejected as error:
                if _TOO_LARGE not in str(error) or longest == DESCRIPTION_LENGTHS[-1]:
                    raise
            else:
                return

    async def _set(self, scope: str, language: str, longest: int) -> None:
        """The default scope covers groups too, and English stands for every language without a menu."""
        code, menu, where = None if language == "en" else language, self._default, None
        with platform_errors(self._bot.token):
            if self._chats and scope != EVERYONE:
                where = BotCommandScopeChat(chat_id=int(self._chats.present_id(scope)))
                if not self._chats.table.stored[scope]:
                    await self._bot.delete_my_commands(where, code)
                    return
                menu = self._chats.here(Conversation.from_key(scope)).menu
            entries = [
                BotCommand(command=name, description=excerpt(about, longest - 1))
                for name, about in menu(language)[:MENU_SIZE]
            ]
            await self._bot.set_my_commands(entries, where, code)

    def _is_ours(self, update: dict[str, Any], name: str) -> bool:
        if name in self._fixed or not self._chats:
            return name in self._fixed
        chat = (update.get("message") or update["edited_message"])["chat"]["id"]
        return self._chats.is_added(Conversation("telegram", str(self._bot.id), str(chat)), name)
