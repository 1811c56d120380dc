"""Passages' vectors.

The bytes are the record, on either database and in a backup. Where pgvector can be had, the table gets one
more column with the same numbers, for the server to compute with. That depends on the server, so the first
search adds it, not a migration.
"""

import logging
import math
import struct
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, delete, select, text
from sqlalchemy.exc import IntegrityError, NotSupportedError, ProgrammingError

from core.findings import Finding, Verdict
from core.search.records import Nearness
from core.texts import Phrase
from storage.repositories.base import Repository
from storage.tables import vectors

log = logging.getLogger(__name__)

_AT_ONCE = 500  # a statement's parameters are limited
_WIDEST = 16_000  # pgvector's limit

# No row if the server lacks the extension. Before 0.5 it could not sum vectors.
_STATE = text("""
    SELECT string_to_array(coalesce(installed_version, default_version), '.')::int[] >= '{0,5}' AS offered,
        installed_version IS NOT NULL AS created,
        to_regtype('vector') IS NOT NULL AS visible,
        current_setting('is_superuser')::boolean AS superuser,
        EXISTS (
            SELECT FROM pg_attribute WHERE attrelid = to_regclass('vectors') AND attname = 'embedding'
        ) AS has_column
    FROM pg_available_extensions WHERE name = 'vector'
""")
_ADD_COLUMN = (
    "SET LOCAL lock_timeout = '500ms'",  # behind a backup it would hold up every writer
    "CREATE EXTENSION IF NOT EXISTS vector",
    "ALTER TABLE vectors ADD COLUMN IF NOT EXISTS embedding vector",
    "ALTER TABLE vectors ALTER embedding SET STORAGE MAIN",  # it is the bytes that should leave a long row
)
_ADD = text("""
    INSERT INTO vectors (scope, model, digest, vector, embedding)
    VALUES (:scope, :model, :digest, :vector, CAST(:embedding AS vector))
    ON CONFLICT (scope, model, digest) DO UPDATE SET embedding = excluded.embedding
    WHERE vectors.embedding IS NULL
""")
_WIDTHS = text("""
    SELECT digest, coalesce(vector_dims(embedding), 0) AS width
    FROM vectors WHERE scope = :scope AND model = :model
""")
# `Index._nearness` in SQL, a row for each group. Every passage is scored, so no index would help.
_COMPARE = text("""
    WITH asked AS (
        SELECT place, part, digest, embedding
        FROM unnest(CAST(:digests AS text[]), CAST(:parts AS int[]))
            WITH ORDINALITY AS one (digest, part, place)
        LEFT JOIN (
            SELECT digest, embedding FROM vectors
            WHERE scope = :scope AND model = :model AND vector_dims(embedding) = :width
        ) AS own USING (digest)
    ), filled AS (
        SELECT place, part, CASE WHEN embedding IS NULL THEN digest END AS absent,
            coalesce(embedding, (SELECT avg(embedding) FROM asked)) AS embedding
        FROM asked
    )
    SELECT array_agg(inner_product(embedding, CAST(:question AS vector)) ORDER BY place) AS near,
        inner_product(sum(embedding), CAST(:question AS vector))
            / greatest(vector_norm(sum(embedding)), 1e-9) AS together,
        inner_product(sum(embedding), CAST(:unrelated AS vector)) AS unrelated,
        array_remove(array_agg(absent), NULL) AS absent
    FROM filled GROUP BY part ORDER BY part
""")
_NEAREST = text("""
    SELECT digest, inner_product(embedding, CAST(:question AS vector)) AS near,
        inner_product(embedding, CAST(:unrelated AS vector)) AS unrelated
    FROM vectors WHERE scope = :scope AND model = :model AND vector_dims(embedding) = :width
    ORDER BY near DESC LIMIT :most
""")


class SqlVectors(Repository):
    async def of(self, scope: str, model: str) -> dict[str, bytes]:
        own = select(vectors.c.digest, vectors.c.vector).where(
            vectors.c.scope == scope, vectors.c.model == model
        )
        return {row.digest: row.vector for row in await self._rows(own)}

    async def some(self, scope: str, model: str, digests: Sequence[str]) -> dict[str, bytes]:
        c = vectors.c
        own = select(c.digest, c.vector).where(c.scope == scope, c.model == model, c.digest.in_(digests))
        return {row.digest: row.vector for row in await self._rows(own)}

    async def add(self, scope: str, model: str, made: Mapping[str, bytes]) -> None:
        rows = [{"scope": scope, "model": model, "digest": key, "vector": one} for key, one in made.items()]
        if self._is_postgresql and await self._in_use():
            await self._connection.execute(
                _ADD,
                [{**row, "embedding": _literal(one)} for row, one in zip(rows, made.values(), strict=True)],
            )
        else:
            await self._connection.execute(self._insert(vectors).on_conflict_do_nothing(), rows)

    async def prune(self, scope: str, model: str, stale: Collection[str]) -> None:
        own, digests = delete(vectors).where(vectors.c.scope == scope), list(stale)
        await self._changed(own.where(vectors.c.model != model))
        for start in range(0, len(digests), _AT_ONCE):
            await self._changed(own.where(vectors.c.digest.in_(digests[start : start + _AT_ONCE])))

    async def can_compare(self, width: int) -> bool:
        if not self._is_postgresql or width > _WIDEST:
            return False
        state = await self._rows(_STATE)
        if not (state and state[0].offered):
            return False
        if state[0].has_column:
            return bool(state[0].visible)
        try:
            async with self._connection.begin_nested():
                for statement in _ADD_COLUMN:
                    await self._connection.execute(text(statement))
        except (ProgrammingError, NotSupportedError, IntegrityError) as error:
            log.info("Search goes on without pgvector: %s", str(error.orig).partition("\n")[0])
            return False
        return True

    async def widths(self, scope: str, model: str) -> dict[str, int]:
        rows = await self._rows(_WIDTHS.bindparams(scope=scope, model=model))
        return {row.digest: row.width for row in rows}

    async def compare(
        self, scope: str, model: str, groups: Sequence[Sequence[str]], question: bytes, unrelated: bytes
    ) -> Nearness:
        digests = [digest for group in groups for digest in group]
        values = {
            "scope": scope,
            "model": model,
            "width": len(question) // 4,
            "digests": digests,
            "parts": [part for part, group in enumerate(groups) for _ in group],
            "question": _literal(question),
            "unrelated": _literal(unrelated),
        }
        rows = list(await self._connection.execute(_COMPARE, values))
        return Nearness(
            entries=[near or 0.0 for row in rows for near in row.near],
            groups=[row.together or 0.0 for row in rows],
            unrelated=sum(row.unrelated or 0.0 for row in rows) / len(digests),
            absent=frozenset(digest for row in rows for digest in row.absent),
        )

    async def nearest(
        self, scope: str, model: str, question: bytes, unrelated: bytes, most: int
    ) -> list[tuple[str, float, float]]:
        values = {"scope": scope, "model": model, "width": len(question) // 4, "most": most}
        values |= {"question": _literal(question), "unrelated": _literal(unrelated)}
        return [tuple(row) for row in await self._connection.execute(_NEAREST, values)]

    @property
    def _is_postgresql(self) -> bool:
        return self._connection.dialect.name == "postgresql"

    async def _in_use(self) -> bool:
        """The column may have outlived the extension, if the data was moved to another server."""
        return any(row.offered and row.visible and row.has_column for row in await self._rows(_STATE))


def examine_vectors(connection: Connection) -> Finding:
    """Who compares vectors with this PostgreSQL. It changes nothing."""
    state = connection.execute(_STATE).first()
    if not (state and state.offered):
        return Finding(
            Verdict.WARNING, Phrase("doctor-pgvector-absent"), Phrase("doctor-fix-pgvector-absent")
        )
    if state.visible and state.has_column:
        return Finding(Verdict.FINE, Phrase("doctor-pgvector"))
    if state.visible or (state.superuser and not state.created):
        return Finding(Verdict.FINE, Phrase("doctor-pgvector-ready"))
    fix = "doctor-fix-pgvector-hidden" if state.created else "doctor-fix-pgvector-off"
    return Finding(Verdict.WARNING, Phrase("doctor-pgvector-off"), Phrase(fix))


def _literal(vector: bytes) -> str | None:
    """None for bytes that pgvector would refuse."""
    width, rest = divmod(len(vector), 4)
    if rest or not 0 < width <= _WIDEST:
        return None
    numbers = struct.unpack(f"{width}f", vector)
    if not all(map(math.isfinite, numbers)):
        return None
    return f"[{','.join(f'{number:.9g}' for number in numbers)}]"  # nine digits give a float32 back exactly
