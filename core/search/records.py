"""The search's ports: a model that gives vectors, and a place that keeps them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable


class Embedder(Protocol):
    @property
    def at_hand(self) -> bool:
        """Whether `open` has nothing to download."""

    async def open(self) -> str:
        """Fetches and loads the model. Returns the name for its vectors. Raises ModelFailure."""

    async def embed(self, texts: Sequence[str], *, questions: bool) -> Sequence[Sequence[float]]:
        """Raises ModelFailure."""


class Vectors(Protocol):
    """By scope (whose passages they are), model, and the digest of a passage's words."""

    async def of(self, scope: str, model: str) -> dict[str, bytes]: ...

    async def some(self, scope: str, model: str, digests: Sequence[str]) -> dict[str, bytes]: ...

    async def add(self, scope: str, model: str, made: Mapping[str, bytes]) -> None: ...

    async def prune(self, scope: str, model: str, stale: Collection[str]) -> None:
        """Drops these, and whatever other models made for the scope."""


@dataclass(frozen=True)
class Nearness:
    """Cosines with a question. A passage that has no vector counts as the average of the others."""

    entries: Sequence[float]
    groups: Sequence[float]  # of each one's mean vector
    unrelated: float  # not with the question: the passages' average with talk of other things
    absent: frozenset[str] = frozenset()  # the digests that have no vector


@runtime_checkable
class ComparingVectors(Vectors, Protocol):
    """A place that may be able to compare vectors where they lie, so that no process need hold them."""

    async def can_compare(self, width: int) -> bool:
        """Sets it up if need be. The methods below are for use only after a yes."""

    async def widths(self, scope: str, model: str) -> dict[str, int]:
        """Zero for a vector that must be added again before it can be compared."""

    async def compare(
        self, scope: str, model: str, groups: Sequence[Sequence[str]], question: bytes, unrelated: bytes
    ) -> Nearness: ...

    async def nearest(
        self, scope: str, model: str, question: bytes, unrelated: bytes, most: int
    ) -> list[tuple[str, float, float]]:
        """Digests, each with its cosines with the question and with unrelated talk."""
