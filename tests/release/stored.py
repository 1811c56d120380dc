"""Compares what a release stored with what the present code has and reads of it."""

import json
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager

from pydantic import TypeAdapter
from sqlalchemy import JSON, create_engine, select

from storage.tables import metadata


def as_released(file):
    """Each table's rows by column, read with no migration."""
    with closing(sqlite3.connect(file)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        schema = {
            name: [column[1] for column in database.execute(f'PRAGMA table_info("{name}")')]
            for (name,) in names
            if not name.startswith(("sqlite_", "alembic_"))
        }
    known = {f"{name}.{one.name}" for name, table in metadata.tables.items() for one in table.columns}
    gone = {f"{name}.{column}" for name, columns in schema.items() for column in columns} - known
    assert not gone, f"Columns are gone: {sorted(gone)}"
    engine = create_engine(f"sqlite:///{file}")
    try:
        with engine.connect() as connection:
            return _rows(connection, schema)
    finally:
        engine.dispose()


async def assert_nothing_lost(released, store):
    schema = {name: list(rows[0]) for name, rows in released.items() if rows}
    async with store.engine.connect() as connection:
        found = await connection.run_sync(_rows, schema)
    for name, rows in found.items():
        lost = Counter(map(_canonical, released[name])) - Counter(map(_canonical, rows))
        assert not lost, f"Rows of {name} are lost or changed, such as {next(iter(lost))[:1000]}"


@contextmanager
def watching_reads(released, monkeypatch):
    """Pydantic skips a key that it does not know, so a renamed field with a default is lost in silence.

    Gives the columns whose values were read into objects, and fails if an object lacked a part of its value.
    """
    columns, read, losses = dict(_serialized(released)), set(), []

    def note(adapter, given, made):
        parts = [given, *given.values()] if isinstance(given, dict) else [given]  # a value, or a row of them
        for part in parts:
            if isinstance(part, dict | list) and (column := columns.get(_canonical(part))):
                read.add(column)
                kept = adapter.dump_python(made, mode="json", warnings=False)
                if lost := Counter(_leaves(part)) - Counter(_leaves(kept)):
                    losses.append(f"{column}: {type(made).__name__} drops {list(lost)} of {part}")

    def watched(validate, parse):
        def watching(adapter, given, **options):
            made = validate(adapter, given, **options)
            note(adapter, parse(given), made)
            return made

        return watching

    with monkeypatch.context() as patched:
        patched.setattr(TypeAdapter, "validate_python", watched(TypeAdapter.validate_python, lambda one: one))
        patched.setattr(TypeAdapter, "validate_json", watched(TypeAdapter.validate_json, json.loads))
        yield read
    assert not losses, "\n".join(dict.fromkeys(losses))


def _rows(connection, schema):
    tables = ((name, metadata.tables[name].c[tuple(columns)]) for name, columns in schema.items())
    return {name: [row._asdict() for row in connection.execute(select(*columns))] for name, columns in tables}


def _serialized(released):
    for name, rows in released.items():
        for row in rows:
            for column, value in row.items():
                if isinstance(metadata.tables[name].c[column].type, JSON) and value:
                    yield _canonical(value), f"{name}.{column}"
                elif name == "preferences" and value.startswith(("{", "[")):
                    yield _canonical(json.loads(value)), f"{name}.{row['name']}"


def _canonical(value):
    return json.dumps(value, sort_keys=True, default=repr, ensure_ascii=False, skipkeys=True)


def _leaves(value):
    if isinstance(value, dict | list):
        for one in value.values() if isinstance(value, dict) else value:
            yield from _leaves(one)
    elif value is not None:
        yield value
