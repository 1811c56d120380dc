"""What every repository shares."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Executable, Row, Table, select

from core.documents.records import Card
from storage.link import Link
from storage.prepared import insert_for

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

T = TypeVar("T")
AnyRow = Row[*tuple[Any, ...]]


class Repository:
    def __init__(self, connection: Link) -> None:
        self._connection = connection

    async def _rows(self, statement: Executable) -> list[AnyRow]:
        return list(await self._connection.execute(statement))

    async def _changed(self, statement: Executable) -> bool:
        return bool((await self._connection.execute(statement)).rowcount > 0)

    async def _document_of(self, table: Table, number: int) -> int | None:
        rows = await self._rows(select(table.c.document).where(table.c.id == number))
        return rows[0].document if rows else None

    def _in_chat(self, key: ColumnElement[Any], chat: str) -> ColumnElement[bool]:
        """A thread's key begins with its chat's. SQLite's LIKE would ignore case, and use no index."""
        if self._connection.dialect.name == "sqlite":
            return key.between(chat, chat + "\U0010ffff")
        return key.startswith(chat, autoescape=True)

    def _insert(self, table: Table) -> "postgresql.Insert | sqlite.Insert":
        return insert_for(self._connection.dialect, table)

    async def _upsert(self, table: Table, **values: object) -> None:
        statement = self._insert(table).values(values)
        await self._changed(
            statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=values)
        )


def within_sight(table: Table, card: Card) -> ColumnElement[bool]:
    """The document's rows; for a viewers' chat, only those addressed to it or written in it."""
    own = table.c.document == card.id
    return own & (table.c.outside == card.outside) if card.outside else own


def from_row(kind: type[T], row: AnyRow, **special: object) -> T:
    """A dataclass from the columns that have its fields' names."""
    names = [field.name for field in fields(kind) if field.name not in special]  # type: ignore[arg-type]
    return kind(**{name: getattr(row, name) for name in names}, **special)


def to_json(value: object) -> Any:
    return _adapter(type(value)).dump_python(value, mode="json", exclude_none=True)


def from_json(kind: type[T], stored: Any) -> T:
    value: T = _adapter(kind).validate_python(stored)
    return value


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter[Any])
