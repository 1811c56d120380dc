"""One chat's facts by their words, entities and vectors. It gives ids: texts stay in the database."""

from array import array
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from core.memory.entities import Entities
from core.memory.records import Change, Kind, Name, Sort, State
from core.search.growing import GrowingVectors
from core.search.postings import Postings
from core.search.ranking import Array, terms

CURRENT, SECOND_HAND, OUTDATED = 1.0, 0.7, 0.5  # what a fact's score is multiplied by


class FactIndex:
    """A fact takes the next slot each time that it changes, and its old one gets no weight."""

    def __init__(self, birth: str, vectors: GrowingVectors | None) -> None:
        self.birth, self.revision = birth, 0
        self.words, self.entities, self.vectors = Postings(), Entities(), vectors
        self.slots: dict[int, int] = {}
        self.ids = array("q")
        self.names: list[tuple[Name, ...]] = []
        self._weights = array("f")

    def apply(self, change: Change) -> None:
        self.revision = change.revision
        if (old := self.slots.pop(change.id, None)) is not None:
            self.entities.remove(self.names[old])
            self._weights[old], self.names[old] = 0, ()
        if change.state not in (State.CURRENT, State.OUTDATED):
            if self.vectors:
                self.vectors.drop(change.id)
            return
        slot = self.slots[change.id] = len(self.ids)
        self.ids.append(change.id)
        self.names.append(tuple(_name(*one) for one in change.names))
        weight = SECOND_HAND if change.kind == Kind.REFLECTION else CURRENT
        self._weights.append(OUTDATED if change.state == State.OUTDATED else weight)
        self.words.add(terms(change.text))
        self.entities.add(slot, self.names[slot], change.kind == Kind.CARD)
        if self.vectors:
            self.vectors.want(change.id)

    def weights(self, *, outdated: bool) -> Array:
        weights = np.array(self._weights, np.float32)
        return weights if outdated else np.where(weights > OUTDATED, weights, np.float32(0))

    def mentioning(self, keys: Iterable[str]) -> Array:
        held = [np.array(self.entities.known[key].slots, np.intp) for key in keys]
        if len(held) == 1:
            return held[0]
        return np.unique(np.concatenate(held)) if held else np.zeros(0, np.intp)

    def about(self, key: str) -> list[int]:
        """The ids of an entity's facts, the newest first."""
        slots = self.mentioning(self.entities.same_as(key)).tolist()
        return sorted((self.ids[slot] for slot in slots if self._weights[slot]), reverse=True)


@lru_cache(maxsize=20_000)
def _name(key: str, shown: str, sort: str) -> Name:
    return Name(key, shown, Sort(sort))
