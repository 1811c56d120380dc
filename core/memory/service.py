"""Keeps the indexes of the chats in use up to date with the database, whichever process wrote to it."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from core.events import Conversation
from core.interruption import cancel_all
from core.memory.records import Fact, Stamp, scope_of, vector_scope
from core.search.service import Search
from core.store import Store

# NumPy, the stemmers and the dictionary are imported for the first chat that has a memory.
if TYPE_CHECKING:
    from core.memory.index import FactIndex

_MOST_FACTS, _MOST_CHATS = 200_000, 256  # held in this process; the chat last used always stays
_READ_AT_ONCE, _APPLIED_AT_ONCE = 2000, 100
_LONGEST_EMBEDDED = 1000  # characters


@dataclass
class Setback:
    """Failures of the idle job in one chat."""

    count: int = 0
    until: float = 0.0


class Memory:
    def __init__(self, *, extracts: bool = True) -> None:
        self.extracts = extracts
        # The chats that may have a memory, if no other process can begin one. The rest then cost no query.
        self.scopes: set[str] | None = None
        self.setbacks: dict[str, Setback] = {}
        self._indexes: dict[str, FactIndex] = {}  # the longest unused comes first
        self._reading: dict[str, asyncio.Task[None]] = {}

    def may_have(self, chat: Conversation) -> bool:
        return self.scopes is None or scope_of(chat) in self.scopes

    def expect(self, chat: Conversation) -> None:
        """Call it before adding facts."""
        if self.scopes is not None:
            self.scopes.add(scope_of(chat))

    async def index(self, store: Store, search: Search, chat: Conversation) -> "FactIndex | None":
        """With every change committed before the call. The reading goes on if the caller stops waiting."""
        scope = scope_of(chat)
        while self.may_have(chat):
            async with store.reading() as records:
                stamp = await records.memory.of(chat).stamp()
            index = self._indexes.pop(scope, None)
            if not stamp:
                break
            if index and index.birth == stamp.birth:
                self._indexes[scope] = index
                if index.revision >= stamp.revision:
                    return index
            if scope not in self._reading or self._reading[scope].done():
                task = self._reading[scope] = asyncio.create_task(self._read(store, search, chat, stamp))
                task.add_done_callback(partial(self._done, scope))
            await asyncio.shield(self._reading[scope])
        return None

    async def close(self) -> None:
        await cancel_all(self._reading.values())

    def _done(self, scope: str, task: asyncio.Task[None]) -> None:
        if self._reading.get(scope) is task:
            del self._reading[scope]
        if not task.cancelled():
            task.exception()  # whoever still waits gets it, and the next caller tries again

    async def _read(self, store: Store, search: Search, chat: Conversation, stamp: Stamp) -> None:
        scope = scope_of(chat)
        if not (index := self._indexes.get(scope)):
            await asyncio.to_thread(import_module, "core.memory.ranking")
            from core.memory.index import FactIndex

            index = FactIndex(stamp.birth, search.growing(vector_scope(scope), partial(_texts, store, chat)))
        while index.revision < stamp.revision:
            async with store.reading() as records:
                changes = await records.memory.of(chat).changes(index.revision, _READ_AT_ONCE)
            if not changes:  # erased meanwhile
                index.revision = stamp.revision
            for count, change in enumerate(changes, 1):
                index.apply(change)
                if not count % _APPLIED_AT_ONCE:
                    await asyncio.sleep(0)
        index.entities.prepare()
        if index.vectors:
            index.vectors.fill()
        self._indexes.pop(scope, None)
        while self._indexes and (
            len(self._indexes) >= _MOST_CHATS
            or sum(len(one.ids) for one in (index, *self._indexes.values())) > _MOST_FACTS
        ):
            del self._indexes[next(iter(self._indexes))]
        self._indexes[scope] = index


async def _texts(store: Store, chat: Conversation, ids: Collection[int]) -> dict[int, str]:
    async with store.reading() as records:
        facts: dict[int, Fact] = await records.memory.of(chat).get(ids)
    return {number: fact.text[:_LONGEST_EMBEDDED] for number, fact in facts.items()}
