"""One Ollama server, and what is known of it: whether it answers, what it has, and what it has loaded."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress

from adapters.models.http import host_name
from adapters.models.ollama.api import Installed, OllamaApi, OllamaUnreachable, plain_tag
from adapters.models.streaming import Gate

log = logging.getLogger(__name__)

STRIKES = 3  # failed calls in a row, after which a host that still answers checks is left alone
REST = 30.0  # seconds
# In a row, after which a host's memory counts as empty. It also lists nothing while it changes models.
EMPTY_CHECKS = 3
_LOOK = 5


class OllamaHost:
    def __init__(self, api: OllamaApi, gate: Gate) -> None:
        self.api = api
        self.name = host_name(api.url)
        self.gate = gate
        self.is_up = False
        self.missed = 0  # checks in a row
        self.is_cold = True  # it has started, or has emptied its memory, since it was last warmed
        self.loaded: set[str] = set()
        self.stale = asyncio.Event()  # worth a check at once
        self._reports_loaded = False  # an imitator's list is always empty
        self._seen_empty = 0  # checks in a row
        self._listed: dict[str, bool] | None = {}  # whether each tag is a cloud's; None if it lists none
        self._found: dict[str, bool | None] = {}  # the same from asking for one model; None if it is gone
        self._strikes: Counter[str] = Counter()
        self._rests_until: dict[str, float] = {}

    def has(self, tag: str, cloud: bool) -> bool:
        """A tag that is local on one host may stand for a cloud's model on another."""
        if tag in self._found:
            return self._found[tag] == cloud
        return self._listed is None or self._listed.get(tag) == cloud

    def serves(self, tag: str) -> bool:
        return self.is_up and self._rests_until.get(tag, 0) <= time.monotonic()

    def found(self, tag: str, model: Installed | None) -> None:
        self._found[tag] = model.cloud if model else None

    def loads(self, tag: str) -> bool:
        """True if it was not loaded. Until the next check, it is taken to have pushed the others out."""
        if is_new := tag not in self.loaded:
            self.loaded = {tag}
        return is_new

    def answered(self, tag: str) -> None:
        self.is_up, self.missed = True, 0
        self._strikes.pop(tag, None)
        self._rests_until.pop(tag, None)

    def failed(self, tag: str, strikes: int = 1) -> None:
        self._strikes[tag] += strikes
        if self._strikes[tag] >= STRIKES:
            self._rests_until[tag] = time.monotonic() + REST

    def lost(self) -> None:
        if self.is_up:
            log.warning("Ollama at %s does not answer", self.api.address)
        self.is_up, self.is_cold = False, True

    async def check(self) -> bool:
        """Whether it answers. One check that is only slow does not take it out of use."""
        try:
            async with asyncio.timeout(_LOOK):
                installed, loaded = await self.api.installed(), await self.api.in_memory()
        except (TimeoutError, OllamaUnreachable) as error:
            self.missed += 1
            if self.missed > 1 or isinstance(error, OllamaUnreachable):
                self.lost()
            return False
        if self.missed and not self.is_up:
            log.info("Ollama at %s answers again", self.api.address)
        self.is_up, self.missed = True, 0
        self._listed = None if installed is None else {plain_tag(one.tag): one.cloud for one in installed}
        self._found = {
            tag: cloud
            for tag, cloud in self._found.items()
            if cloud is not None and not (self._listed or {}).get(tag)  # it may have become a cloud's
        }
        self._note_loaded(set(loaded))
        return True

    async def until_due(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.stale.wait()
        self.stale.clear()

    def _note_loaded(self, tags: set[str]) -> None:
        self._seen_empty = 0 if tags else self._seen_empty + 1
        self._reports_loaded = self._reports_loaded or bool(tags)
        if self._reports_loaded:
            self.loaded = tags
            self.is_cold = self.is_cold or self._seen_empty == EMPTY_CHECKS
