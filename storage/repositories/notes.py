"""The agents' notes on documents."""

from collections.abc import Collection
from typing import TypeVar

from sqlalchemy import delete, select

from core.documents.records import Card
from storage.repositories.base import Repository, from_json, to_json
from storage.tables import documents, notes

T = TypeVar("T")


class SqlNotes(Repository):
    """A chat of viewers may be the other side, so it neither reads nor leaves notes."""

    async def get(self, card: Card, key: str, kind: type[T]) -> T | None:
        rows = await self._rows(select(notes.c.note).where(notes.c.document == card.id, notes.c.key == key))
        return from_json(kind, rows[0].note) if rows and not card.outside else None

    async def put(self, card: Card, key: str, note: object) -> None:
        if not card.outside:
            await self._upsert(notes, document=card.id, key=key, version=card.version, note=to_json(note))

    async def prune(self, card: Card, prefix: str, keep: Collection[str]) -> None:
        unwanted = notes.c.key.startswith(prefix) & notes.c.key.not_in(keep)
        if not card.outside:
            await self._changed(delete(notes).where(notes.c.document == card.id, unwanted))

    async def outdated(self, key: str, kind: type[T]) -> list[tuple[int, T]]:
        behind = (notes.c.key == key) & (notes.c.version < documents.c.version) & ~documents.c.deleted
        rows = await self._rows(select(notes).join(documents).where(behind))
        return [(row.document, from_json(kind, row.note)) for row in rows]
