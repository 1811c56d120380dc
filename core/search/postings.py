"""BM25 over short passages that come and go one at a time, too many to read for each question."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

import numpy as np

from core.search.ranking import LENGTH_WEIGHT, SATURATION, Array


class Postings:
    """Passages are numbered from zero as they come. One that has gone is for the caller to mask."""

    def __init__(self) -> None:
        self._holders: defaultdict[int, array[int]] = defaultdict(partial(array, "i"))
        self._terms, self._ends = array("q"), array("q", [0])
        self._lengths = array("i")

    def __len__(self) -> int:
        return len(self._lengths)

    def add(self, terms: Iterable[int]) -> None:
        slot, own = len(self), set(terms)
        for term in own:
            self._holders[term].append(slot)
        self._terms.extend(own)
        self._ends.append(len(self._terms))
        self._lengths.append(len(own))

    def terms_of(self, slot: int) -> set[int]:
        return set(self._terms[self._ends[slot] : self._ends[slot + 1]])

    def holders(self, term: int) -> Array:
        return np.array(self._holders.get(term, ()), np.intp)

    def count(self, term: int) -> int:
        return len(self._holders.get(term, ()))

    def rarity(self, term: int) -> float:
        held = self.count(term)
        return math.log(1 + (len(self) - held + 0.5) / (held + 0.5))

    def scores(self, terms: Iterable[int]) -> Array:
        """A passage of average length gets the sum of the rarities of the terms that it has."""
        scores, lengths = np.zeros(len(self), np.float32), np.array(self._lengths, np.int32)
        average = max(len(self._terms) / max(len(self), 1), 1)
        for term in terms:
            slots = self.holders(term)
            damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * lengths[slots] / average)
            scores[slots] += self.rarity(term) * (1 + SATURATION) / (1 + damping)
        return scores
