"""Vectors in the database, with a short transaction for each step."""

from collections.abc import Collection, Mapping

from core.store import Store


class StoredVectors:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, scope: str, model: str) -> dict[str, bytes]:
        async with self._store.reading() as records:
            return await records.vectors.of(scope, model)

    async def add(self, scope: str, model: str, made: Mapping[str, bytes]) -> None:
        async with self._store.writing() as records:
            await records.vectors.add(scope, model, made)

    async def prune(self, scope: str, model: str, stale: Collection[str]) -> None:
        async with self._store.writing() as records:
            await records.vectors.prune(scope, model, stale)
