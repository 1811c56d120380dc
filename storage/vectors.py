"""Passages' vectors."""

from collections.abc import Collection, Mapping

from sqlalchemy import delete, select

from storage.repository import Repository
from storage.tables import vectors

_AT_ONCE = 500  # a statement's parameters are limited


class SqlVectors(Repository):
    async def of(self, scope: str, model: str) -> dict[str, bytes]:
        own = select(vectors.c.digest, vectors.c.vector).where(
            vectors.c.scope == scope, vectors.c.model == model
        )
        return {row.digest: row.vector for row in await self._rows(own)}

    async def add(self, scope: str, model: str, made: Mapping[str, bytes]) -> None:
        rows = [{"scope": scope, "model": model, "digest": key, "vector": one} for key, one in made.items()]
        await self._connection.execute(self._insert(vectors).on_conflict_do_nothing(), rows)

    async def prune(self, scope: str, model: str, stale: Collection[str]) -> None:
        own, digests = delete(vectors).where(vectors.c.scope == scope), list(stale)
        await self._changed(own.where(vectors.c.model != model))
        for start in range(0, len(digests), _AT_ONCE):
            await self._changed(own.where(vectors.c.digest.in_(digests[start : start + _AT_ONCE])))
