import json
import sqlite3
import tracemalloc
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import JSON, Text, cast, delete, insert, select, text, update

from core.texts import Refusal
from storage import tables
from storage.backup import saving
from storage.backup.archive import open_backup
from storage.backup.restoring import restore
from storage.backup.saving import back_up
from storage.database import blocking_engine, migration_config
from tests.harness import on_both_databases

AT = datetime(2027, 3, 28, 1, 30, 0, 123456, tzinfo=UTC)
SAMPLES = {str: 'Пеня — 0,1 %\r\n"a" \\ 🙂', int: 1, float: 0.1, bool: True, bytes: bytes(range(256))}


def fill(url, revision="head"):
    """One row in every table, whatever tables there are."""
    engine = blocking_engine(url)
    with engine.begin() as connection:
        command.upgrade(migration_config(connection), revision)
        for table in tables.metadata.sorted_tables if revision == "head" else ():
            numbered = table.autoincrement_column
            connection.execute(insert(table), {c.name: sample(c) for c in table.c if c is not numbered})
    return engine


def sample(column):
    if isinstance(column.type, JSON):
        return {"a": ["ё", None, 2**60, "\0"]}
    if isinstance(column.type, tables.Moment):
        return AT
    return SAMPLES[getattr(column.type, "impl_instance", column.type).python_type]


def contents(url):
    def exactly(column):
        return cast(column, Text) if isinstance(column.type, JSON) else column

    with blocking_engine(url).connect() as connection:
        return {
            name: connection.execute(select(*map(exactly, table.c)).order_by(*table.primary_key)).all()
            for name, table in tables.metadata.tables.items()
        }


def add(engine, table, **values):
    """Returns the new row's id."""
    row = {c.name: sample(c) for c in table.c if c is not table.autoincrement_column} | values
    with engine.begin() as connection:
        return connection.execute(insert(table), row).inserted_primary_key[0]


def repacked(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name, content in change({name: old.read(name) for name in old.namelist()}).items():
            new.writestr(name, content)
    return target


def test_every_table_goes_from_sqlite_to_postgresql_and_back(tmp_path, new_postgres_database):
    first, last = (f"sqlite:///{tmp_path / name}" for name in ("first.db", "last.db"))
    engine, postgres = fill(first), new_postgres_database()
    later = add(engine, tables.messages)
    add(engine, tables.inbox, event_key="finished", event=None)
    add(engine, tables.proposals, warnings=None)
    sent = add(engine, tables.outbox)
    with engine.begin() as connection:
        connection.execute(update(tables.messages).where(tables.messages.c.id == 1).values(parent=later))
        connection.execute(delete(tables.outbox).where(tables.outbox.c.number == sent))
    with blocking_engine(postgres).begin() as connection:
        connection.execute(text("CREATE TABLE anothers AS SELECT 7 AS kept"))

    for source, target in ((first, postgres), (postgres, last)):
        back_up(source, tmp_path / "backup.zip")
        assert restore(target, tmp_path / "backup.zip", tmp_path).aside is None
        assert contents(target) == contents(first)
    for url in (postgres, last):
        assert add(blocking_engine(url), tables.outbox) == sent + 1
        assert add(blocking_engine(url), tables.messages) == later + 1
    restore(postgres, tmp_path / "backup.zip", tmp_path)
    with blocking_engine(postgres).connect() as connection:
        assert connection.scalar(text("SELECT kept FROM anothers")) == 7


@on_both_databases
def test_a_first_releases_backup_replaces_the_data_and_can_be_undone(database_url, tmp_path):
    old = f"sqlite:///{tmp_path / 'old.db'}"
    with fill(old, "0001").begin() as connection:
        for row in (
            "documents VALUES (1, 'telegram/1/2/', 'Lease', 'a.md', '', 0, 1, 0, '{}', NULL, NULL)",
            "proposals (document, base, edit, person, name, at, action, reason, model, saved_by, note, state)"
            " VALUES (1, 1, '{}', 'telegram:3', 'Clerk', '2027-01-01 00:00:00', '', '', '', '', '', '')",
        ):
            connection.execute(text(f"INSERT INTO {row}"))
    assert back_up(old, tmp_path / "old.zip").manifest.revision == "0001"
    engine = fill(database_url)
    shown, before = add(engine, tables.proposals), contents(database_url)

    aside = restore(database_url, tmp_path / "old.zip", tmp_path).aside
    assert [row.name for row in contents(database_url)["members"]] == ["Clerk"]  # a migration's work
    assert add(engine, tables.proposals) == shown + 1
    assert restore(database_url, aside, tmp_path).aside != aside
    assert contents(database_url) == before


@on_both_databases
def test_a_backup_is_of_one_moment(database_url, tmp_path, monkeypatch):
    engine, write_rows = fill(database_url), saving.write_rows

    def while_others_write(archive, table, kinds, rows):
        add(engine, tables.comments, document=add(engine, tables.documents))
        return write_rows(archive, table, kinds, rows)

    monkeypatch.setattr(saving, "write_rows", while_others_write)
    manifest = back_up(database_url, tmp_path / "backup.zip").manifest
    assert {table.rows for table in manifest.tables.values()} == {1}


def test_memory_does_not_grow_with_the_data(database_url, tmp_path):
    engine, row = fill(database_url), {c.name: sample(c) for c in tables.messages.c if c.name != "id"}
    with engine.begin() as connection:
        connection.execute(insert(tables.messages), [row | {"text": "x" * 20_000}] * 1000)
    back_up(database_url, tmp_path / "backup.zip")  # the schema is learnt here, which is slow to trace
    tracemalloc.start()
    try:
        back_up(database_url, tmp_path / "backup.zip")
        with open_backup(tmp_path / "backup.zip") as backup:
            read = sum(map(len, backup.batches("messages")))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert read == 1001 and peak < 10_000_000  # half the data


@on_both_databases
def test_a_bad_file_changes_nothing(database_url, tmp_path):
    fill(database_url)
    good, bad, before = tmp_path / "good.zip", tmp_path / "bad.zip", contents(database_url)
    back_up(database_url, good)
    whole, versions = good.read_bytes(), "tables/versions.jsonl"
    inside = zipfile.ZipFile(good).getinfo(versions).header_offset + 90

    def manifest(**changes):
        return lambda held: held | {"manifest.json": json.dumps(json.loads(held["manifest.json"]) | changes)}

    cases = (
        (b"", "not a file made by"),
        (b"SQLite format 3\0", "not a file made by"),
        (whole[:-200], "its end is missing"),
        (whole[:inside] + bytes([whole[inside] ^ 1]) + whole[inside + 1 :], "versions.jsonl cannot be read"),
        (lambda _: {"word/document.xml": ""}, "not a file made by"),
        (manifest(format="other"), "not a file made by"),
        (manifest(version=2, tables=None), "newer Chancery"),
        (manifest(revision="9999"), "newer Chancery"),
        (manifest(revision="0001"), "not those of schema 0001"),
        (lambda held: held | {versions: b""}, "should have 1 rows, and has 0"),
        (
            lambda held: held | {versions: b"[9" + held[versions][2:]},
            "refuses its rows for the table versions",
        ),
    )
    for content, error in cases:
        bad.write_bytes(content) if isinstance(content, bytes) else repacked(good, bad, content)
        with pytest.raises(Refusal, match=error):
            restore(database_url, bad, tmp_path)
    with pytest.raises(Refusal, match="cannot be read: No such file"):
        restore(database_url, tmp_path / "absent.zip", tmp_path)
    assert contents(database_url) == before
    assert not [*tmp_path.glob("before-restore/*"), *tmp_path.glob(".chancery-*")]


@pytest.mark.parametrize("fault", ["header", "page", "newer"])
def test_a_database_that_cannot_be_read_is_kept_as_it_is(tmp_path, fault):
    file, url = tmp_path / "chancery.db", f"sqlite:///{tmp_path / 'chancery.db'}"
    fill(url)
    before = contents(url)
    back_up(url, tmp_path / "backup.zip")
    with closing(sqlite3.connect(file)) as connection, connection:
        [page] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'messages'").fetchone()
        if fault == "newer":
            connection.execute("UPDATE alembic_version SET version_num = '9999'")
    if fault != "newer":
        with file.open("r+b") as damaged:
            damaged.seek(0 if fault == "header" else (page - 1) * 4096)
            damaged.write(b"\xff" * 100)
    former, good = file.read_bytes(), (tmp_path / "backup.zip").read_bytes()

    with pytest.raises(Refusal, match=r"cannot be read|newer Chancery"):
        back_up(url, tmp_path / "backup.zip")
    assert (tmp_path / "backup.zip").read_bytes() == good and not list(tmp_path.glob(".chancery-*"))

    def as_a_person_might(held):
        held["manifest.json"] = json.dumps(json.loads(held["manifest.json"]), sort_keys=True).encode()
        return {f"folder/{name}": content + b"\r\n" for name, content in held.items()}

    in_a_folder = repacked(tmp_path / "backup.zip", tmp_path / "again.zip", as_a_person_might)
    assert (restore(url, in_a_folder, tmp_path).aside / "chancery.db").read_bytes() == former
    assert contents(url) == before


def test_a_backup_is_private_has_no_token_and_replaces_only_a_backup(tmp_path):
    url, file, token = f"sqlite:///{tmp_path / 'chancery.db'}", tmp_path / "backup.zip", "123456:AAsecret"
    with pytest.raises(Refusal, match="no Chancery data"):
        back_up(url, file)
    assert not list(tmp_path.iterdir())
    add(fill(url), tables.messages, text=f"Use {token}.")
    assert back_up(url, file, [token]).hidden == 1
    assert b"Use [secret]." in zipfile.ZipFile(file).read("tables/messages.jsonl")
    assert file.stat().st_mode & 0o777 == 0o600
    for other in (tmp_path / "chancery.db", tmp_path):
        with pytest.raises(Refusal, match="already exists"):
            back_up(url, other)
    with pytest.raises(Refusal, match="could not be written"):
        back_up(url, Path(tmp_path, "absent", "backup.zip"))
