"""Sums up the calls in memory and writes behind, so that no turn waits for it."""

import asyncio
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from core.events import Conversation
from core.times import Clock, utc_now
from core.usage.prices import Prices, cost_of
from core.usage.records import NO_CHAT, Heading, Spent

if TYPE_CHECKING:
    from core.store import Store

KEPT_DAYS = 400  # a year, and the same month before it


class Ledger:
    def __init__(self, prices: Prices | None = None, zone: str = "UTC", now: Clock = utc_now) -> None:
        self.prices = prices or {}
        self.zone = ZoneInfo(zone)
        self._now = now
        self._unwritten: defaultdict[tuple[date, Heading], Spent] = defaultdict(Spent)
        self._writing = asyncio.Lock()
        self._tidied: date | None = None

    @property
    def today(self) -> date:
        return self._now().astimezone(self.zone).date()

    def note(self, where: Conversation | None, agent: str, model: str, spent: Spent, *, cloud: bool) -> None:
        chat = where.whole_chat.key if where else NO_CHAT
        heading = Heading(chat, agent, model, unpriced=cloud and model not in self.prices)
        self._unwritten[self.today, heading] += self._priced(model, spent)

    def repriced(self, heading: Heading, spent: Spent) -> tuple[Heading, Spent]:
        """A price that was set later counts for the calls that had none."""
        if heading.unpriced and heading.model in self.prices:
            return heading._replace(unpriced=False), self._priced(heading.model, spent)
        return heading, spent

    async def write(self, store: "Store") -> None:
        """Raises StoreUnavailable, and keeps the sums for the next time."""
        async with self._writing:
            if not self._unwritten:
                return
            sums, self._unwritten, today = self._unwritten, defaultdict(Spent), self.today
            try:
                async with store.writing() as records:
                    await records.usage.add(sums)
                    if self._tidied != today:
                        await records.usage.forget_before(today - timedelta(days=KEPT_DAYS - 1))
            except BaseException:
                for place, spent in sums.items():
                    self._unwritten[place] += spent
                raise
            self._tidied = today

    def _priced(self, model: str, spent: Spent) -> Spent:
        if model not in self.prices:
            return spent
        return replace(spent, cost=cost_of(self.prices, model, spent.prompt_tokens, spent.answer_tokens))
