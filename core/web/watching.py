"""Wakes the open pages of a chat. It is only a hint: they also look by themselves every so often."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from core.events import Conversation
from core.peers import Peers

_WATCH, _STIR = "web-watch", "web-stir"
WATCH_LASTS = 60.0  # seconds for which workers send word, so that an unwatched chat costs none


class Watchers:
    def __init__(self, peers: Peers) -> None:
        self._peers = peers
        self._here: dict[asyncio.Event, Conversation] = {}
        self._elsewhere: dict[Conversation, float] = {}  # until when
        self._announced: dict[Conversation, float] = {}
        peers.listen(_WATCH, self._hear_watch)
        peers.listen(_STIR, lambda key, _: self._wake(Conversation.from_key(key)))

    @contextmanager
    def watching(self, chat: Conversation) -> Iterator[asyncio.Event]:
        """Yields the event that each stir sets."""
        self._announced = _unexpired(self._announced)
        if chat not in self._announced:
            self._announced[chat] = time.monotonic() + WATCH_LASTS / 4
            self._peers.tell(_WATCH, chat.key)
        stirred = asyncio.Event()
        self._here[stirred] = chat
        try:
            yield stirred
        finally:
            del self._here[stirred]

    def stir(self, conversation: Conversation) -> None:
        if self._here or self._elsewhere:
            chat = conversation.whole_chat
            self._wake(chat)
            if self._elsewhere.get(chat, 0.0) > time.monotonic():
                self._peers.tell(_STIR, chat.key)

    def wake_all(self) -> None:
        for stirred in self._here:
            stirred.set()

    def _wake(self, chat: Conversation) -> None:
        for stirred, watched in self._here.items():
            if watched == chat:
                stirred.set()

    def _hear_watch(self, key: str, _: str) -> None:
        self._elsewhere = _unexpired(self._elsewhere)
        self._elsewhere[Conversation.from_key(key)] = time.monotonic() + WATCH_LASTS


def _unexpired(deadlines: dict[Conversation, float]) -> dict[Conversation, float]:
    now = time.monotonic()
    return {chat: until for chat, until in deadlines.items() if until > now}
