"""The tables as any revision has them, learnt from the migrations, and their counters."""

from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from storage.backup.archive import Kind
from storage.database import migration_config
from storage.tables import Moment, Words

VERSION_TABLE = "alembic_version"

_KINDS: dict[type, Kind] = {
    str: "text",
    int: "integer",
    float: "float",
    bool: "boolean",
    datetime: "time",
    bytes: "bytes",
}
# The others go to the driver as they are, and the database reads them by the column's own type.
_CARRIERS: dict[Kind, Any] = {"boolean": sa.Boolean(), "time": Moment(), "bytes": sa.LargeBinary()}


def is_known(revision: str) -> bool:
    return any(
        one.revision == revision
        for one in ScriptDirectory.from_config(migration_config(None)).walk_revisions()
    )


def revision_of(connection: sa.Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


@cache
def tables_at(revision: str) -> tuple[sa.Table, ...]:
    """Each after those that it refers to. A database may hold other programs' tables besides."""
    metadata = sa.MetaData()
    with sa.create_engine("sqlite://", poolclass=sa.NullPool).begin() as connection:
        command.upgrade(migration_config(connection), revision)
        metadata.reflect(connection)
    return tuple(table for table in metadata.sorted_tables if table.name != VERSION_TABLE)


def kinds_of(table: sa.Table) -> dict[str, Kind]:
    return {
        column.name: "json" if isinstance(column.type, sa.JSON) else _KINDS[column.type.python_type]
        for column in table.columns
    }


def selecting(table: sa.Table) -> sa.Executable:
    columns = [
        sa.cast(table.c[name], sa.Text) if kind == "json" else sa.column(name, _CARRIERS.get(kind))
        for name, kind in kinds_of(table).items()
    ]
    return sa.select(*columns).select_from(table).order_by(*table.primary_key)


def inserting(name: str, kinds: Mapping[str, Kind], dialect: sa.Dialect) -> sa.Executable:
    carriers = _CARRIERS | ({"text": Words()} if dialect.name == "postgresql" else {})
    return sa.insert(sa.table(name, *(sa.column(one, carriers.get(kind)) for one, kind in kinds.items())))


def last_id(connection: sa.Connection, table: sa.Table) -> int:
    """The highest that was ever given out, even if its row is gone."""
    if (column := table.autoincrement_column) is None:
        return 0
    if connection.dialect.name == "sqlite":
        counter = sa.text("SELECT seq FROM sqlite_sequence WHERE name = :table")
    else:
        counter = sa.text(
            "SELECT pg_sequence_last_value(CAST(pg_get_serial_sequence(:table, :id) AS regclass))"
        )
    counted = connection.scalar(counter, {"table": table.name, "id": column.name})
    return max(counted or 0, connection.scalar(sa.select(sa.func.max(column))) or 0)


def count_on_from(connection: sa.Connection, table: sa.Table, last: int) -> None:
    if (column := table.autoincrement_column) is None or not (last := max(last, last_id(connection, table))):
        return
    values = {"table": table.name, "id": column.name, "last": last}
    if connection.dialect.name == "sqlite":
        connection.execute(sa.text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        connection.execute(sa.text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)
    else:
        connection.execute(sa.text("SELECT setval(pg_get_serial_sequence(:table, :id), :last)"), values)
