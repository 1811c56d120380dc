"""The search's ports: a model that gives vectors, and a place that keeps them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol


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

    async def add(self, scope: str, model: str, made: Mapping[str, bytes]) -> None: ...

    async def prune(self, scope: str, model: str, stale: Collection[str]) -> None:
        """Drops these, and whatever other models made for the scope."""
