"""Slack's limits for each method, which all of a workspace's chats share."""

from collections import defaultdict, deque
from time import monotonic

from core.delivery.platform import Throttled

# Calls a minute after which a method is no longer used for anything that an answer can do without.
# The rest of Slack's allowance (in the comments) is kept for finishing what has been begun.
SPARE = {
    "chat.startStream": 15,  # 20
    "chat.stopStream": 15,  # 20
    "chat.appendStream": 90,  # 100
    "chat.update": 35,  # 50
    "conversations.replies": 45,  # 50
    "assistant.threads.setStatus": 100,  # 600
}
_PER_CHANNEL = "chat.postMessage"  # the courier paces each chat


class Limits:
    def __init__(self) -> None:
        self._calls: defaultdict[str, deque[float]] = defaultdict(deque)
        self._closed_until: defaultdict[str, float] = defaultdict(float)

    def spare(self, *methods: str) -> bool:
        now = monotonic()
        for method in methods:
            calls = self._calls[method]
            is_spent = len(calls) >= SPARE[method] and calls[0] > now - 60
            if is_spent or self._closed_until[method] > now:
                return False
        return True

    def spend(self, method: str) -> None:
        """One chat's 429 holds for all, so the others wait without asking."""
        now = monotonic()
        if (wait := self._closed_until[method] - now) > 0:
            raise Throttled(wait)
        if method in SPARE:
            self._calls[method].append(now)
            if len(self._calls[method]) > SPARE[method]:
                self._calls[method].popleft()

    def close(self, method: str, seconds: float) -> None:
        if method != _PER_CHANNEL:
            self._closed_until[method] = monotonic() + seconds
