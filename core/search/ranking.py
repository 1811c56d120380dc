"""Ranks groups of passages by their words (BM25) and their meaning. It knows nothing of documents."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.search.records import Nearness
from core.search.words import stems

Array = NDArray[Any]
Numbers = NDArray[np.float32]

SATURATION, LENGTH_WEIGHT = 1.2, 0.75  # BM25's usual k1 and b
_MEANING_SHARE = 0.75  # of a score; words have the rest
_WHOLE_SHARE = 1 / 3  # of the meaning, for the group as a whole; its best passage has the rest
_EVERY_WORD = 1.5  # added if one passage has all the words asked for: vectors miss names and numbers
_MOST_TERMS = 400  # of a question
_BEGINNING = 5  # letters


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
class Sense:
    """Vectors of length one."""

    question: Numbers
    unrelated: Numbers  # the mean of some questions about other things
    entries: Sequence[Numbers | None]  # a few may be still unmade


@dataclass(frozen=True)
class Match:
    group: int
    entry: int  # the group's best, counted within it
    score: float  # standard deviations above the average group
    related: bool


class Index:
    def __init__(self, groups: Sequence[Sequence[Entry]]) -> None:
        """There is at least one group, and none is empty."""
        self.groups = groups
        self.entries = [entry for group in groups for entry in group]
        self._bounds = np.cumsum([0, *map(len, groups)])
        self._starts = self._bounds[:-1]
        self._lengths = np.array([len(entry.terms) for entry in self.entries])
        self._terms = np.concatenate([entry.terms for entry in self.entries])
        self._owners = np.repeat(np.arange(len(self.entries)), self._lengths)

    def rank(
        self, question: str, sense: Sense | Nearness | None, limit: int, handicaps: Sequence[float]
    ) -> list[Match]:
        """The best groups. Without `sense`, only those that share a word with the question."""
        asked = np.unique(_terms(question)[:_MOST_TERMS])
        counts, beginnings = self._counts(asked), asked % 2 == 1
        by_group = np.add.reduceat(counts, self._starts, axis=1)
        shared = (by_group[beginnings] > 0).sum(axis=0)
        words = _bm25(counts, self._lengths)
        whole = _bm25(by_group, np.add.reduceat(self._lengths, self._starts))
        scores, passages = (_standard(self._best(words)) + _standard(whole)) / 2, _standard(words)
        if sense is None:
            related = (shared >= 2) | (shared >= beginnings.sum() / 4)
        else:
            near, together, floor = self._nearness(sense)
            meaning = _mixed(_standard(self._best(near)), _standard(together), _WHOLE_SHARE)
            scores = _mixed(scores, meaning, _MEANING_SHARE)
            passages = _mixed(passages, _standard(near), _MEANING_SHARE)
            related = (self._best(near) - floor >= _related(len(near)) * (1 - floor)) | (
                shared > beginnings.sum() / 2
            )
        complete = np.where((counts > 0).all(axis=0), _EVERY_WORD, 0)
        scores, passages = scores + self._best(complete) - np.array(handicaps), passages + complete
        order = np.argsort(-scores, kind="stable")
        matches = []
        for group in (order if sense else order[shared[order] > 0])[:limit]:
            entry = passages[self._bounds[group] : self._bounds[group + 1]].argmax()
            matches.append(Match(int(group), int(entry), float(scores[group]), bool(related[group])))
        return matches

    def _counts(self, asked: Array) -> Array:
        """A row for each of the question's terms, a column for each passage."""
        found = np.isin(self._terms, asked)
        counts = np.zeros((len(asked), len(self.entries)), np.float32)
        np.add.at(counts, (np.searchsorted(asked, self._terms[found]), self._owners[found]), 1)
        return counts

    def _nearness(self, sense: Sense | Nearness) -> tuple[Array, Array, float]:
        """Cosines of each passage, of each group as a whole, and of unrelated talk."""
        if isinstance(sense, Nearness):
            return np.array(sense.entries), np.array(sense.groups), sense.unrelated
        made = [vector for vector in sense.entries if vector is not None]
        average = np.mean(made, axis=0) if len(made) < len(sense.entries) else made[0]
        vectors = np.array([average if vector is None else vector for vector in sense.entries])
        near = vectors @ sense.question
        sums = np.array([vectors[first:last].sum(axis=0) for first, last in pairwise(self._bounds)])
        together = sums @ sense.question / np.maximum(np.linalg.norm(sums, axis=1), 1e-9)
        return near, together, float((vectors @ sense.unrelated).mean())

    def _best(self, values: Array) -> Array:
        return np.maximum.reduceat(values, self._starts)


def _terms(text: str) -> NDArray[np.int64]:
    return np.array(terms(text), dtype=np.int64)


def terms(text: str) -> list[int]:
    """An even number for each stem and an odd one for its beginning. They differ between processes.

    Beginnings join what the Russian stemmer leaves apart, such as "ребенок" and "ребенка".
    """
    return [
        term
        for stem in stems(text)
        for term in (hash(stem) & ~1, hash(stem if stem.isascii() else stem[:_BEGINNING]) | 1)
    ]


def _bm25(counts: Array, lengths: Array) -> Array:
    holders = (counts > 0).sum(axis=1)
    rarity = np.log(1 + (len(lengths) - holders + 0.5) / (holders + 0.5))
    damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * lengths / max(lengths.mean(), 1))
    return np.asarray(rarity @ (counts / (counts + damping)))


def _related(passages: int) -> float:
    """How far a passage must be on the way from unrelated talk to identical. Of many, one is near by luck."""
    return min(0.12 + 0.032 * math.log(passages), 0.33)


def _standard(values: Array) -> Array:
    return np.asarray((values - values.mean()) / max(values.std(), 1e-6))


def _mixed(first: Array, second: Array, share: float) -> Array:
    return first * (1 - share) + second * share
