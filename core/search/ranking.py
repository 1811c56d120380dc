"""Ranks groups of passages by their words (BM25) and their meaning. It knows nothing of documents."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.search.words import stems

Numbers = NDArray[np.float32]

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75  # BM25's usual k1 and b


@dataclass(frozen=True, eq=False)
class Entry:
    text: str
    digest: str
    terms: NDArray[np.int64]

    @classmethod
    def of(cls, headings: str, words: str) -> "Entry":
        text = f"{headings}. {words}" if headings else words
        return cls(
            text, hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest(), _terms(text)
        )


@dataclass(frozen=True)
class Match:
    group: int
    entry: int  # the group's best, counted within it
    score: float
    related: bool


class Index:
    def __init__(self, groups: Sequence[Sequence[Entry]]) -> None:
        """No group is empty."""
        self.entries = [entry for group in groups for entry in group]
        self._bounds = np.cumsum([0, *map(len, groups)])
        self._lengths = np.array([len(entry.terms) for entry in self.entries])
        self._terms = np.concatenate([entry.terms for entry in self.entries])
        self._owners = np.repeat(np.arange(len(self.entries)), self._lengths)

    def rank(self, question: str) -> list[Match]:
        asked = np.unique(_terms(question))
        counts = np.array(
            [np.bincount(self._owners[self._terms == term], minlength=len(self.entries)) for term in asked]
        ).reshape(len(asked), len(self.entries))
        scores = _bm25(counts, self._lengths)
        best = np.maximum.reduceat(scores, self._bounds[:-1])
        return [
            Match(int(g), int(scores[self._bounds[g] : self._bounds[g + 1]].argmax()), float(best[g]), True)
            for g in np.argsort(-best, kind="stable")
            if best[g] > 0
        ]


def _terms(text: str) -> NDArray[np.int64]:
    return np.array([hash(stem) for stem in stems(text)], dtype=np.int64)


def _bm25(counts, lengths):
    holders = (counts > 0).sum(axis=1)
    rarity = np.log(1 + (len(lengths) - holders + 0.5) / (holders + 0.5))
    damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / max(lengths.mean(), 1))
    return rarity @ (counts / (counts + damping))
