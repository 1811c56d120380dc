"""What the agents have worked out about a document, kept so that it is not worked out twice."""

from collections.abc import Collection
from typing import Protocol, TypeVar

from core.documents.records import Card

T = TypeVar("T")


class Notes(Protocol):
    """A note is a dataclass under a key."""

    async def get(self, card: Card, key: str, kind: type[T]) -> T | None: ...

    async def put(self, card: Card, key: str, note: object) -> None:
        """Stamps it with the card's version."""

    async def prune(self, card: Card, prefix: str, keep: Collection[str]) -> None:
        """Drops the notes whose keys start with the prefix, other than those to keep."""

    async def outdated(self, key: str, kind: type[T]) -> list[tuple[int, T]]:
        """The documents that have changed since this note on them was put, each with the note."""
