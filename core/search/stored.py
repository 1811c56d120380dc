"""Vectors in the database, with a short transaction for each step."""

from collections.abc import Collection, Mapping, Sequence

from core.search.records import Nearness
from core.store import Store


class StoredVectors:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, scope: str, model: str) -> dict[str, bytes]:
        async with self._store.reading() as records:
            return await records.vectors.of(scope, model)

    async def some(self, scope: str, model: str, digests: Sequence[str]) -> dict[str, bytes]:
        async with self._store.reading() as records:
            return await records.vectors.some(scope, model, digests)

    async def add(self, scope: str, model: str, made: Mapping[str, bytes]) -> None:
        async with self._store.writing() as records:
            await records.vectors.add(scope, model, made)

    async def prune(self, scope: str, model: str, stale: Collection[str]) -> None:
        async with self._store.writing() as records:
            await records.vectors.prune(scope, model, stale)

    async def can_compare(self, width: int) -> bool:
        async with self._store.writing() as records:
            return await records.vectors.can_compare(width)

    async def widths(self, scope: str, model: str) -> dict[str, int]:
        async with self._store.reading() as records:
            return await records.vectors.widths(scope, model)

    async def compare(
        self, scope: str, model: str, groups: Sequence[Sequence[str]], question: bytes, unrelated: bytes
    ) -> Nearness:
        async with self._store.reading() as records:
            return await records.vectors.compare(scope, model, groups, question, unrelated)

    async def nearest(
        self, scope: str, model: str, question: bytes, unrelated: bytes, most: int
    ) -> list[tuple[str, float, float]]:
        async with self._store.reading() as records:
            return await records.vectors.nearest(scope, model, question, unrelated, most)
