"""Vectors for passages, made in the background and kept by the digest of their words."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from core.model.port import ModelFailure
from core.search.ranking import Entry, Index, Numbers, Sense
from core.search.records import ComparingVectors, Embedder, Nearness, Vectors
from core.store import StoreUnavailable
from core.texts import Phrase

log = logging.getLogger(__name__)

RETRY_SECONDS = 300
SPARE = 100  # stale vectors that a scope may keep: a working copy and its original take turns
_PATIENCE = 6.0  # seconds that a search waits for the model to load and for a few vectors
_FEW = 48
BATCH = 16
_COPIED_AT_ONCE = 100
_ENOUGH = 0.8  # the share of passages that must have vectors before they count
# Models differ in how near they put any two texts. These show what a model calls unrelated.
_SMALL_TALK = (
    "What shall we cook for dinner tonight?",
    "Which planet is the largest?",
    "Какая завтра будет погода?",
    "Кто написал эту симфонию?",
)


@dataclass
class Scope:
    """Passages that are searched together, and what is known of their vectors."""

    name: str
    entries: Sequence[Entry] = ()
    # None until the stored ones are read. If the database compares them, only their digests are kept here.
    vectors: dict[str, Numbers | None] | None = None
    filling: asyncio.Task[None] | None = field(default=None, repr=False)

    def missing(self) -> list[Entry]:
        known = self.vectors or {}
        return list({entry.digest: entry for entry in self.entries if entry.digest not in known}.values())


class Meaning:
    def __init__(
        self, embedder: Embedder, stored: Vectors, say: Callable[[Phrase], None], patient: bool
    ) -> None:
        self._embedder, self._stored, self._say, self._patient = embedder, stored, say, patient
        self._model = ""  # empty until it is open
        self.comparer: ComparingVectors | None = None
        self.unrelated: Numbers = np.zeros(0, np.float32)
        self._opening = asyncio.Lock()
        self._working = asyncio.Lock()  # scopes take turns, batch by batch
        self._retry_at: float | None = None  # set from a failure until the next success
        self._tasks: set[asyncio.Task[None]] = set()

    def fill(self, scope: Scope) -> None:
        """Starts making the vectors that the scope lacks."""
        if scope.filling is None or scope.filling.done():
            scope.filling = self.in_background(partial(self._fill, scope))

    def in_background(self, work: Callable[[], Awaitable[None]]) -> asyncio.Task[None] | None:
        """None while the model rests after a failure."""
        if self._resting:
            return None
        task = asyncio.create_task(self._attempt(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def passages(self, texts: Sequence[str]) -> Numbers:
        async with self._working:
            return await self._embed(texts, questions=False)

    async def question(self, text: str, patience: float | None) -> Numbers | None:
        """None if the model is not open, fails or is too slow."""
        if not self.works:
            return None
        try:
            async with asyncio.timeout(patience):
                asked: Numbers = (await self._embed([text], questions=True))[0]
        except TimeoutError:
            return None
        except ModelFailure as failure:
            self._fail(failure.phrase)
            return None
        self._retry_at = None
        return asked

    async def sense(self, scope: Scope, entries: Sequence[Entry], question: str) -> Sense | None:
        """None if words alone must rank. Only a patient search waits for more than a few vectors."""
        self.fill(scope)
        patience = None if self._patient else _PATIENCE
        try:
            async with asyncio.timeout(patience):
                while scope.filling and not scope.filling.done() and (self._patient or self._is_near(scope)):
                    await asyncio.wait([scope.filling], timeout=0.05)
        except TimeoutError:
            return None
        known = scope.vectors or {}
        vectors = [known.get(entry.digest) for entry in entries]
        if sum(entry.digest in known for entry in entries) < _ENOUGH * len(entries):
            return None
        asked = await self.question(question, patience)
        return None if asked is None else Sense(asked, self.unrelated, vectors)

    async def nearness(self, scope: Scope, index: Index, question: str) -> Sense | Nearness | None:
        """What the ranking needs: the vectors, or the cosines if the database works them out."""
        for is_last_try in (False, True):
            sense = await self.sense(scope, index.entries, question)
            if not (sense and self.comparer):
                return sense
            groups = [[entry.digest for entry in group] for group in index.groups]
            try:
                found = await self.comparer.compare(
                    scope.name, self._model, groups, sense.question.tobytes(), sense.unrelated.tobytes()
                )
            except StoreUnavailable as error:
                log.warning("Vectors could not be compared: %s", error)
                return None
            known = scope.vectors or {}
            gone = found.absent & known.keys()  # pruned by a process that searched another wording
            for digest in gone:
                del known[digest]
            if is_last_try or not gone:
                break
        made = sum(entry.digest not in found.absent for entry in index.entries)
        return found if made >= _ENOUGH * len(index.entries) else None

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    @property
    def works(self) -> bool:
        return bool(self._model) and not self._resting

    @property
    def at_hand(self) -> bool:
        return self._embedder.at_hand

    @property
    def _resting(self) -> bool:
        return self._retry_at is not None and time.monotonic() < self._retry_at

    def _is_near(self, scope: Scope) -> bool:
        return self._embedder.at_hand and (scope.vectors is None or len(scope.missing()) <= _FEW)

    async def _fill(self, scope: Scope) -> None:
        model = await self.open()
        known = await self._recall(scope, model)
        if self._patient and (count := len(scope.missing())) > _FEW:
            self._say(Phrase("search-indexing", count=count))
        while batch := scope.missing()[:BATCH]:
            made = await self.passages([entry.text for entry in batch])
            new = {entry.digest: vector for entry, vector in zip(batch, made, strict=True)}
            await self._stored.add(scope.name, model, {key: one.tobytes() for key, one in new.items()})
            known |= dict.fromkeys(new) if self.comparer else new
        if len(stale := known.keys() - {entry.digest for entry in scope.entries}) > SPARE:
            await self._stored.prune(scope.name, model, stale)
            scope.vectors = {key: one for key, one in known.items() if key not in stale}

    async def _attempt(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except ModelFailure as failure:
            self._fail(failure.phrase)
        except OSError as error:
            self._fail(Phrase("model-disk-error", reason=error.strerror or str(error)))
        except StoreUnavailable as error:  # the next search takes it up again
            log.warning("Vectors could not be stored: %s", error)

    async def _recall(self, scope: Scope, model: str) -> dict[str, Numbers | None]:
        if self.comparer and (scope.vectors is None or scope.missing()):  # another process may have made them
            scope.vectors = dict.fromkeys(await self._comparable(self.comparer, scope, model))
        elif scope.vectors is None:
            stored = await self._stored.of(scope.name, model)
            fitting = {key: one for key, one in stored.items() if len(one) == self.unrelated.nbytes}
            await self._stored.prune(scope.name, model, stored.keys() - fitting.keys())
            scope.vectors = {key: np.frombuffer(one, np.float32) for key, one in fitting.items()}
        return scope.vectors

    async def _comparable(self, stored: ComparingVectors, scope: Scope, model: str) -> set[str]:
        """Vectors from a backup, or from before the database could compare them, are added again first."""
        widths = await stored.widths(scope.name, model)
        if not all(widths.values()):
            plain = [one for one in (await stored.of(scope.name, model)).items() if not widths.get(one[0])]
            for start in range(0, len(plain), _COPIED_AT_ONCE):
                await stored.add(scope.name, model, dict(plain[start : start + _COPIED_AT_ONCE]))
            widths = await stored.widths(scope.name, model)
        fitting = {key for key, width in widths.items() if width == self.unrelated.size}
        if scope.vectors is None or len(fitting) < len(widths):
            await stored.prune(scope.name, model, widths.keys() - fitting)
        return fitting

    async def open(self) -> str:
        async with self._opening:
            if not self._model:
                model = await self._embedder.open()
                self.unrelated = (await self._embed(_SMALL_TALK, questions=True)).mean(axis=0)
                stored = self._stored
                if isinstance(stored, ComparingVectors) and await stored.can_compare(self.unrelated.size):
                    self.comparer = stored
                self._model = model
            return self._model

    async def _embed(self, texts: Sequence[str], *, questions: bool) -> Numbers:
        given = await self._embedder.embed(texts, questions=questions)
        widths = {*map(len, given), *([self.unrelated.size] if self._model else [])}
        if len(given) != len(texts) or len(widths) != 1:
            raise ModelFailure("model-garbled")
        made = np.array(given, np.float32)
        lengths = np.linalg.norm(made, axis=1, keepdims=True)
        if not (np.isfinite(lengths).all() and lengths.all()):
            raise ModelFailure("model-garbled")
        return np.asarray(made / lengths)

    def _fail(self, reason: Phrase) -> None:
        if self._retry_at is None:
            self._say(Phrase("search-words-only", reason=reason))
        self._retry_at = time.monotonic() + RETRY_SECONDS
