"""Which conversations this process attends to. With workers, each has one attendant at a time."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from core.events import Conversation
from core.peers import Peers

_LOOK = "look"


class Pool(Protocol):
    """What the processes on one database share."""

    def enqueue(self, conversation: Conversation) -> None:
        """Has some worker attend to it, once the present one has let go. May be lost; a sweep repeats it."""

    async def reserve(self, chat: Conversation, seconds: float) -> float:
        """Books the chat's next free seconds for a call, and says how soon they begin."""


class Rota:
    """Without a pool, the process attends to everything."""

    def __init__(self, peers: Peers | None = None, pool: Pool | None = None) -> None:
        self.peers, self.pool = peers or Peers(), pool
        self.leads = pool is None  # whether it is the one that listens and keeps the clock
        self._held: dict[Conversation, asyncio.Event] = {}
        self.peers.listen(_LOOK, self._hear)

    def hold_on(self, conversation: Conversation) -> object | None:
        """None if it is not ours. A hold that was lost and won back is another object."""
        return self._held.get(conversation) if self.pool else self

    def summon(self, conversation: Conversation) -> None:
        """Says that the tables hold new work for the conversation's attendant."""
        if self.pool and not self._wake(conversation):
            self.peers.tell(_LOOK, conversation.key)
            self.pool.enqueue(conversation)

    @contextmanager
    def holding(self, conversation: Conversation) -> Iterator[asyncio.Event]:
        """Yields the event that each summons sets."""
        summoned = self._held[conversation] = asyncio.Event()
        try:
            yield summoned
        finally:
            if self._held.get(conversation) is summoned:
                del self._held[conversation]

    def _hear(self, key: str, _: str) -> None:
        self._wake(Conversation.from_key(key))

    def _wake(self, conversation: Conversation) -> bool:
        if summoned := self._held.get(conversation):
            summoned.set()
        return summoned is not None
