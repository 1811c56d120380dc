"""Vectors of numbered passages that come and go one at a time. They are made in the background."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np

from core.search.meaning import BATCH, Meaning
from core.search.ranking import Numbers
from core.search.records import Vectors

Texts = Callable[[Collection[int]], Awaitable[Mapping[int, str]]]

MOST_IN_DATABASE = 2000  # pgvector reads every row, which takes too long for more
_READ_AT_ONCE = 500
_BLOCK = 8192  # rows; growing never copies more
_FEW = 48  # vectors that a search waits for


@dataclass(frozen=True)
class Near:
    """From 0, as near as small talk is to these passages, to 1. Passages not named get `rest`."""

    scores: dict[int, float]
    rest: float


class GrowingVectors:
    def __init__(self, meaning: Meaning, stored: Vectors, scope: str, texts: Texts) -> None:
        self._meaning, self._stored, self._scope, self._texts = meaning, stored, scope, texts
        self._missing: dict[int, None] = {}
        self._rows: dict[int, int] = {}  # -1 if the database does the comparing
        self._numbers: list[int] = []  # of each row's passage
        self._blocks: list[Numbers] = []
        self._in_database: bool | None = None
        self._filling: asyncio.Task[None] | None = None

    def want(self, number: int) -> None:
        if number not in self._rows:
            self._missing[number] = None

    def drop(self, number: int) -> None:
        self._missing.pop(number, None)
        if (row := self._rows.pop(number, -1)) >= 0:
            self._blocks[row // _BLOCK][row % _BLOCK] = 0

    def fill(self) -> None:
        if self._missing and (self._filling is None or self._filling.done()):
            self._filling = self._meaning.in_background(self._fill)

    async def filled(self) -> None:
        self.fill()
        if self._filling:
            await asyncio.wait([self._filling])

    async def nearest(self, question: str, most: int, patience: float) -> Near | None:
        """None if words alone must rank."""
        self.fill()
        if (
            self._filling
            and not self._filling.done()
            and len(self._missing) <= _FEW
            and self._meaning.at_hand
        ):
            await asyncio.wait([self._filling], timeout=patience / 2)
        if not self._rows or (asked := await self._meaning.question(question, patience / 2)) is None:
            return None
        unrelated = self._meaning.unrelated
        if self._in_database and (comparer := self._meaning.comparer):
            rows = await comparer.nearest(
                self._scope, await self._meaning.open(), asked.tobytes(), unrelated.tobytes(), most
            )
            found = [(int(digest), near, floor) for digest, near, floor in rows]
        else:
            found = await self._compare(asked, unrelated, most)
        if not found:
            return None
        floor = sum(one[2] for one in found) / len(found)
        scores = {number: max(near - floor, 0) / max(1 - floor, 1e-6) for number, near, _ in found}
        return Near(scores, min(scores.values()) if len(found) == most else 0)

    async def _compare(self, asked: Numbers, unrelated: Numbers, most: int) -> list[tuple[int, float, float]]:
        count, blocks = len(self._numbers), list(self._blocks)
        if not count:
            return []
        # Reading the vectors is most of a search's time, and two cores read faster than one.
        halves = filter(None, (blocks[: len(blocks) // 2], blocks[len(blocks) // 2 :]))
        parts = await asyncio.gather(*(asyncio.to_thread(_cosines, half, asked) for half in halves))
        near = np.concatenate(parts)[:count]
        rows = np.argpartition(-near, min(most, count) - 1)[:most].tolist()
        return [
            (self._numbers[row], float(near[row]), float(blocks[row // _BLOCK][row % _BLOCK] @ unrelated))
            for row in rows
        ]

    async def _fill(self) -> None:
        model, comparer = await self._meaning.open(), self._meaning.comparer
        size = self._meaning.unrelated.nbytes
        is_small = len(self._rows) + len(self._missing) <= MOST_IN_DATABASE
        if self._in_database is None:
            await self._stored.prune(self._scope, model, ())
            self._in_database = bool(comparer and is_small)
        elif self._in_database and not is_small:
            self._missing, self._rows, self._in_database = (
                dict.fromkeys(self._rows) | self._missing,
                {},
                False,
            )
        unmade: list[int] = []
        wanted = iter(list(self._missing))
        # An earlier or another process may have made them.
        while batch := list(islice(wanted, _READ_AT_ONCE)):
            stored = await self._stored.some(self._scope, model, list(map(str, batch)))
            if misfits := [key for key, one in stored.items() if len(one) != size]:
                await self._stored.prune(self._scope, model, misfits)
            stored = {key: one for key, one in stored.items() if len(one) == size}
            if stored and comparer and self._in_database:  # those from a backup are only bytes
                widths = await comparer.widths(self._scope, model)
                if plain := {key: one for key, one in stored.items() if not widths.get(key)}:
                    await self._stored.add(self._scope, model, plain)
            for key, one in stored.items():
                self._hold(int(key), np.frombuffer(one, np.float32))
            unmade += [number for number in batch if str(number) not in stored]
        while unmade:
            batch, unmade[-BATCH:] = unmade[-BATCH:], []
            await self._make(model, batch)
        if self._missing:  # they came meanwhile
            await self._fill()

    async def _make(self, model: str, numbers: list[int]) -> None:
        if texts := await self._texts(numbers):
            made = dict(zip(texts, await self._meaning.passages(list(texts.values())), strict=True))
            await self._stored.add(self._scope, model, {str(key): one.tobytes() for key, one in made.items()})
            for number, vector in made.items():
                self._hold(number, vector)
        for number in numbers:
            self._missing.pop(number, None)

    def _hold(self, number: int, vector: Numbers) -> None:
        if number not in self._missing:  # dropped meanwhile
            return
        del self._missing[number]
        if self._in_database:
            self._rows[number] = -1
            return
        row = self._rows[number] = len(self._numbers)
        block, place = divmod(row, _BLOCK)
        if block == len(self._blocks):
            self._blocks.append(np.zeros((BATCH, vector.size), np.float32))
        elif place == len(self._blocks[block]):
            self._blocks[block] = np.concatenate([self._blocks[block], np.zeros_like(self._blocks[block])])
        self._blocks[block][place] = vector
        self._numbers.append(number)


def _cosines(blocks: list[Numbers], asked: Numbers) -> Numbers:
    # Not `@`: the threads of BLAS wait for each other when a language model has the cores.
    return np.concatenate([np.vecdot(block, asked) for block in blocks])
