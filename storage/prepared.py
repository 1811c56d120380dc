"""Statements that every turn runs. SQLAlchemy compiles each once, and the driver runs it directly.

That takes a tenth of the time of building and executing one anew. With SQLite they run in the event loop,
so each must find its few rows by an index.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from sqlalchemy import BindParameter, Delete, Dialect, Insert, Select, Table, Update, bindparam, or_

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

Statement = Select[*tuple[Any, ...]] | Insert | Update | Delete


def insert_for(dialect: Dialect, table: Table) -> "postgresql.Insert | sqlite.Insert":
    """An INSERT that can say ON CONFLICT, which both databases spell alike."""
    module = import_module(f"sqlalchemy.dialects.{dialect.name}")  # only the one in use is loaded
    return cast("postgresql.Insert | sqlite.Insert", module.insert(table))


def given(*names: str) -> dict[str, BindParameter[Any]]:
    """For `values`: these columns take the arguments of the same names."""
    return {name: bindparam(name) for name in names}


class Compiled:
    def __init__(self, statement: Statement, dialect: Dialect) -> None:
        compiled: Any = statement.compile(dialect=dialect)
        self.sql: str = compiled.string
        self._dialect, self._positional = dialect, dialect.positional
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        self._fixed = {name: bind.effective_value for name, bind in binds.items() if not bind.required}
        self._binds = [
            (name, binds[name].type.dialect_impl(dialect).bind_processor(dialect))
            for name in compiled.positiontup or binds
        ]
        self._types = [column.type.dialect_impl(dialect) for column in statement.exported_columns]
        self._row: Any = None
        self._readers: list[tuple[int, Callable[[Any], Any]]] = []

    def arguments(self, values: Mapping[str, object]) -> Any:
        known = {**self._fixed, **values}
        ready = [write(known[name]) if write else known[name] for name, write in self._binds]
        if self._positional:
            return ready
        return {name: value for (name, _), value in zip(self._binds, ready, strict=True)}

    @property
    def returns_rows(self) -> bool:
        return bool(self._types)

    def rows(self, cursor: Any, fetched: Sequence[Sequence[Any]]) -> list[Any]:
        if not self._types:
            return [()] * int(cursor.rowcount)
        if self._row is None:
            self._describe(cursor.description)
        return list(map(self._row, map(self._read, fetched) if self._readers else fetched))

    def _describe(self, columns: Sequence[Sequence[Any]]) -> None:
        self._readers = [  # set whole, since two threads may do this at once
            (place, read)
            for place, (kind, column) in enumerate(zip(self._types, columns, strict=True))
            if (read := kind.result_processor(self._dialect, column[1]))
        ]
        self._row = namedtuple("Row", [column[0] for column in columns], rename=True)._make  # type: ignore[attr-defined]

    def _read(self, fetched: Sequence[Any]) -> list[Any]:
        values = list(fetched)
        for place, read in self._readers:
            values[place] = read(values[place])
        return values


class Prepared:
    """Its arguments are its `bindparam`s. `in_` cannot be used, since that is compiled at each call."""

    def __init__(self, statement: Statement | Callable[[Dialect], Statement]) -> None:
        self._statement = statement
        self._compiled: dict[str, Compiled] = {}

    def compiled(self, dialect: Dialect) -> Compiled:
        if dialect.name not in self._compiled:
            statement = self._statement(dialect) if callable(self._statement) else self._statement
            self._compiled[dialect.name] = Compiled(statement, dialect)
        return self._compiled[dialect.name]


def upserting(table: Table) -> Prepared:
    """Takes every column. A row that is already so is not written again."""

    def build(dialect: Dialect) -> Statement:
        statement = insert_for(dialect, table).values(given(*table.c.keys()))
        rest = {one.name: statement.excluded[one.name] for one in table.c if not one.primary_key}
        differs = or_(*(table.c[name].is_distinct_from(value) for name, value in rest.items()))
        return statement.on_conflict_do_update(
            index_elements=list(table.primary_key), set_=rest, where=differs
        )

    return Prepared(build)
