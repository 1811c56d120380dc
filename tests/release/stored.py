"""Compares what a release stored with what the present code has and reads of it."""

import json
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from enum import Enum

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

    Fails if an object lacks a part of the value that it was read from. Gives, a line each, all the fields and
    fixed words that such values can have, since one folder cannot hold every combination.
    """
    places, readers, losses, forms = dict(_serialized(released)), set(), [], set()

    def note(adapter, given, made):
        parts = [given, *given.values()] if isinstance(given, dict) else [given]  # a value, or a row of them
        for part in parts:
            if isinstance(part, dict | list) and (table := places.get(_canonical(part))):
                readers.add((table, adapter))
                kept = adapter.dump_python(made, mode="json", warnings=False)
                if lost := Counter(_leaves(part)) - Counter(_leaves(kept)):
                    losses.append(f"{table}: {type(made).__name__} drops {list(lost)} of {part}")

    def watched(validate, parse):
        def watching(adapter, given, **options):
            made = validate(adapter, given, **options)
            note(adapter, parse(given), made)
            return made

        return watching

    with monkeypatch.context() as patched:
        patched.setattr(TypeAdapter, "validate_python", watched(TypeAdapter.validate_python, lambda one: one))
        patched.setattr(TypeAdapter, "validate_json", watched(TypeAdapter.validate_json, json.loads))
        yield forms
    assert not losses, "\n".join(dict.fromkeys(losses))
    for table, adapter in readers:
        schema = adapter.json_schema()
        forms.update(_forms(schema.get("title", table), schema, schema.get("$defs", {})))
    forms.update(_column_words(Enum))


def _forms(path, schema, definitions):
    if name := schema.get("$ref", "").rpartition("/")[2]:
        inner = {key: one for key, one in definitions.items() if key != name}  # a tree names itself
        yield from _forms(path, definitions.get(name, {}), inner)
    yield path
    yield from (
        f"{path} = {word}" for word in schema.get("enum", [schema["const"]] if "const" in schema else [])
    )
    for name, part in schema.get("properties", {}).items():
        yield from _forms(f"{path}.{name}", part, definitions)
    parts = [one for key in ("anyOf", "oneOf", "prefixItems") for one in schema.get(key, ())]
    for part in (*parts, schema.get("items"), schema.get("additionalProperties")):
        if isinstance(part, dict):
            yield from _forms(path, part, definitions)


def _column_words(kind):
    """Each capability keeps what it stores in a module `records`."""
    if kind.__module__.startswith("core.") and kind.__module__.endswith(".records"):
        yield from (f"{kind.__name__}.{one.name} = {one.value}" for one in kind)
    for narrower in kind.__subclasses__():
        yield from _column_words(narrower)


def _rows(connection, schema):
    tables = ((name, metadata.tables[name].c[tuple(columns)]) for name, columns in schema.items())
    return {name: [row._asdict() for row in connection.execute(select(*columns))] for name, columns in tables}


def _serialized(released):
    for name, rows in released.items():
        for row in rows:
            for column, value in row.items():
                if isinstance(metadata.tables[name].c[column].type, JSON) and value:
                    yield _canonical(value), name
                elif name == "preferences" and value.startswith(("{", "[")):
                    yield _canonical(json.loads(value)), name


def _canonical(value):
    return json.dumps(value, sort_keys=True, default=repr, ensure_ascii=False, skipkeys=True)


def _leaves(value):
    if isinstance(value, dict | list):
        for one in value.values() if isinstance(value, dict) else value:
            yield from _leaves(one)
    elif value is not None:
        yield value
