"""How much one person may send."""

import time
from collections import deque

from core.delivery.pieces import CLOCK_SLACK

MINUTE = 60.0


class Allowance:
    def __init__(self, per_minute: int | None = None) -> None:
        """None lifts the limit."""
        self.per_minute = per_minute
        self._taken: dict[str, deque[tuple[float, float]]] = {}  # when each was sent, and when it arrived
        self._told: dict[str, float] = {}

    def take(self, person: str, at: float) -> float:
        """Counts one message and gives 0, or else the seconds until there is room for one."""
        if self.per_minute is None:
            return 0.0
        taken = self._taken.setdefault(person, deque(maxlen=2 * self.per_minute))
        # Times need not come in order: a press is stamped on arrival, and a message when it was sent.
        now = time.time()
        recent = [
            sent for sent, came in taken if at - MINUTE < sent <= at + CLOCK_SLACK and came > now - MINUTE
        ]
        if len(recent) >= self.per_minute:
            return min(min(recent) + MINUTE - at, MINUTE)
        taken.append((at, now))
        return 0.0

    def is_news(self, person: str, at: float, wait: float) -> bool:
        """True once for each wait, so that a flood is not answered with a flood."""
        if self._told.get(person, 0.0) > at:
            return False
        self._told[person] = at + wait
        return True

    def forget_before(self, at: float) -> None:
        self._taken = {person: taken for person, taken in self._taken.items() if taken[-1][1] + MINUTE > at}
        self._told = {person: until for person, until in self._told.items() if until > at}
