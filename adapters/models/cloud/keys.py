"""A provider's keys: whose turn it is, which rest, and which are dropped."""

import hashlib
import json
import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from core.model.port import LostKey, ModelDown, ModelFailure, ModelResting
from core.peers import Peers
from core.texts import Phrase

FIRST_REST, LONGEST_GUESS = 10.0, 600.0  # seconds, doubling, where the provider names no time
SHORTEST_REST, LONGEST_REST = 1.0, 86400.0
_TOPIC = "model-key"


@dataclass(eq=False)
class Key:
    """Quotas and permissions are given by model, so only a rejection holds for all."""

    secret: str = field(repr=False)
    position: int
    dropped: bool = False
    barred: set[str] = field(default_factory=set)
    rests_until: dict[str, float] = field(default_factory=dict)
    guesses: Counter[str] = field(default_factory=Counter)  # rests in a row whose length was ours to choose

    @property
    def mark(self) -> str:
        """The same in every process, whatever the order of its list."""
        return hashlib.sha256(self.secret.encode(errors="replace")).hexdigest()[:16]

    def rest_left(self, model: str) -> float:
        return max(self.rests_until.get(model, -math.inf) - time.monotonic(), 0)


class KeyRing:
    """A server that needs no key has one that is empty. It can rest, but is never dropped."""

    def __init__(
        self,
        secrets: Iterable[str],
        setting: str = "",
        zone: str = "UTC",
        peers: Peers | None = None,
        report: Callable[[LostKey], None] = lambda _: None,
    ) -> None:
        keys: dict[str, Key] = {}
        for position, secret in enumerate(map(str.strip, secrets), 1):
            if secret:
                keys.setdefault(secret, Key(secret, position))
        self.keys = list(keys.values()) or [Key("", 1)]
        self._setting, self._zone, self._peers, self._report = setting, zone, peers or Peers(), report
        self._next = 0
        self._peers.listen(_TOPIC, self._hear)

    def free(self, model: str) -> list[Key]:
        """In the order of their turns. Those that the model was denied to are a last resort."""
        keys = self.keys[self._next :] + self.keys[: self._next]
        free = (key for key in keys if not key.dropped and not key.rest_left(model))
        return sorted(free, key=lambda key: model in key.barred)

    def for_call(self, model: str) -> Iterator[Key]:
        """Each at most once. Other calls may rest or drop some meanwhile."""
        tried: set[Key] = set()
        while key := next((one for one in self.free(model) if one not in tried), None):
            tried.add(key)
            self._next = self.keys.index(key) + 1
            yield key

    def accepted(self, key: Key, model: str) -> None:
        key.barred.discard(model)
        key.guesses.pop(model, None)

    def rest(self, key: Key, model: str, seconds: float | None) -> None:
        if seconds is None:
            if key.rest_left(model):  # calls that were under way together count once
                return
            seconds = min(FIRST_REST * 2 ** min(key.guesses[model], 10), LONGEST_GUESS)
            key.guesses[model] += 1
        self._share(key, "rest", model, min(max(seconds, SHORTEST_REST), LONGEST_REST))

    def drop(self, key: Key) -> None:
        if key.secret and not key.dropped:
            self._share(key, "drop")
            self._report(LostKey(key.mark, self._dropped(key)))

    def bar(self, key: Key, model: str) -> None:
        if key.secret and model not in key.barred:
            self._share(key, "bar", model)
            self._report(LostKey(f"{key.mark}/{model}", self._barred(key, model)))

    def failure(self, model: str, *, asked: bool) -> ModelFailure:
        """Why no key is left for a call. `asked` says whether the call reached the provider at all."""
        kept = [key for key in self.keys if not key.dropped]
        if rests := [left for key in kept if (left := key.rest_left(model))]:
            kind = ModelDown if asked else ModelResting
            resting = kind("model-keys-resting", name=model, until=self._until(min(rests)))
            resting.lasts = min(rests)
            return resting
        if any(model in key.barred for key in kept):
            return ModelFailure("model-forbidden", name=model)
        return ModelFailure("model-key-refused", name=model)

    def describe(self, model: str) -> list[Phrase]:
        ready = sum(model not in key.barred for key in self.free(model))
        lines = [Phrase("model-keys", ready=ready, total=len(self.keys))] if self.keys[1:] else []
        for key in self.keys:
            if key.dropped:
                lines.append(self._dropped(key))
            elif key.secret and (left := key.rest_left(model)):
                lines.append(Phrase("model-key-rests", key=self._named(key), until=self._until(left)))
            elif model in key.barred:
                lines.append(self._barred(key, model))
        return lines

    def _named(self, key: Key) -> Phrase:
        return Phrase("model-key", position=key.position, setting=self._setting)

    def _dropped(self, key: Key) -> Phrase:
        return Phrase("model-key-dropped", key=self._named(key))

    def _barred(self, key: Key, model: str) -> Phrase:
        return Phrase("model-key-barred", key=self._named(key), name=model)

    def _until(self, seconds: float) -> Phrase:
        now = datetime.now(ZoneInfo(self._zone))
        end = datetime.fromtimestamp(math.ceil(now.timestamp() + seconds), now.tzinfo)
        shape = "%H:%M:%S" if end - now < timedelta(hours=1) else "%Y-%m-%d %H:%M"
        return Phrase("model-until", time=f"{end:{shape}}", zone=self._zone)

    def _share(self, key: Key, event: str, model: str = "", seconds: float = 0) -> None:
        _apply(key, event, model, seconds)
        self._peers.tell(_TOPIC, json.dumps([self._setting, key.mark, event, model, seconds]))

    def _hear(self, words: str, _: str) -> None:
        setting, mark, *news = json.loads(words)
        for key in self.keys:
            if (setting, mark) == (self._setting, key.mark):
                _apply(key, *news)


def _apply(key: Key, event: str, model: str, seconds: float) -> None:
    if event == "drop":
        key.dropped = True
    elif event == "bar":
        key.barred.add(model)
    else:
        key.rests_until[model] = time.monotonic() + max(seconds, key.rest_left(model))
