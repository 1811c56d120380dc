"""Keeps calls to a platform within its limits, also those of other workers."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from core.delivery.platform import Platform, Throttled
from core.delivery.rota import Rota
from core.events import Conversation
from core.tally import Counted, Tally

_HOLD, _PREVIEW = "hold", "preview"


class Pacing:
    def __init__(self, rota: Rota, tally: Tally, *, paced: bool) -> None:
        self._rota, self._tally, self._paced = rota, tally, paced
        self._locks: WeakValueDictionary[Conversation, asyncio.Lock] = WeakValueDictionary()
        self._free_at: dict[Conversation, float] = {}
        self._next_preview: defaultdict[str, float] = defaultdict(float)
        rota.peers.listen(_HOLD, self._hear_hold)
        rota.peers.listen(_PREVIEW, self._hear_preview)

    def wait_in(self, chat: Conversation) -> float:
        return max(self._free_at.get(chat, 0.0) - time.monotonic(), 0.0)

    def claim_preview(self, platform: Platform) -> bool:
        if self._next_preview[platform.name] > time.monotonic():
            return False
        if self._paced:
            self._next_preview[platform.name] = time.monotonic() + platform.preview_gap
            self._rota.peers.tell(_PREVIEW, f"{platform.preview_gap} {platform.name}")
        return True

    @asynccontextmanager
    async def slot(self, platform: Platform, conversation: Conversation) -> AsyncIterator[None]:
        """The right to make one call. Limits are per chat, so its threads share them."""
        chat, pause = conversation.whole_chat, platform.pause(conversation) if self._paced else 0.0
        async with self._locks.setdefault(chat, asyncio.Lock()):
            await self._until_free(chat)
            if pause and self._rota.pool:
                self._hold(chat, await self._rota.pool.reserve(chat, pause))
                await self._until_free(chat)
            try:
                yield
            except Throttled as throttled:
                if pause := throttled.seconds:  # 0 is an adapter's own thrift
                    self._tally.count(Counted.THROTTLED, chat.platform)
                    self._rota.peers.tell(_HOLD, f"{pause} {chat.key}")
                raise
            finally:
                self._hold(chat, pause)

    async def _until_free(self, chat: Conversation) -> None:
        while wait := self.wait_in(chat):  # noqa: ASYNC110 (another worker's 429 may lengthen it)
            await asyncio.sleep(wait)

    def _hold(self, chat: Conversation, seconds: float) -> None:
        if seconds > self.wait_in(chat):
            self._free_at[chat] = time.monotonic() + seconds

    def _hear_hold(self, words: str, _: str) -> None:
        seconds, key = words.split(" ", 1)
        self._hold(Conversation.from_key(key), float(seconds))

    def _hear_preview(self, words: str, _: str) -> None:
        seconds, platform = words.split()
        self._next_preview[platform] = time.monotonic() + float(seconds)
