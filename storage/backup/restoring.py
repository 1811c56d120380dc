"""Putting a backup in place of the present data, which is first saved aside."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from alembic import command
from sqlalchemy import Connection, Engine, Table, delete, func, inspect, literal, select
from sqlalchemy.exc import DatabaseError, DataError, DBAPIError, IntegrityError

from core.texts import Phrase, Refusal
from core.times import utc_now
from storage.backup.archive import Backup, Manifest, open_backup
from storage.backup.saving import cause_of, known_revision, save, snapshot
from storage.backup.schema import (
    VERSION_TABLE,
    count_on_from,
    inserting,
    is_known,
    kinds_of,
    last_id,
    revision_of,
    tables_at,
)
from storage.cluster import locks
from storage.database import blocking_engine, migration_config
from storage.location import sqlite_file

ASIDE = "before-restore"  # in the data folder
_STAGING = ".chancery-restoring-"


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    aside: Path | None  # a backup of the former data; a folder with its files if they could not be read


def restore(url: str, path: Path, home: Path) -> Restored:
    """The caller makes sure that no process serves the data."""
    engine = blocking_engine(url)
    with open_backup(path) as backup:
        _check(backup)
        try:
            if file := sqlite_file(url):
                return Restored(backup.manifest, _into_sqlite(engine, file, backup, home))
            return Restored(backup.manifest, _into_postgresql(engine, backup, home))
        except DBAPIError as error:
            raise Refusal("restore-failed", cause=cause_of(error)) from error
        except (OSError, sqlite3.Error) as error:
            raise Refusal("restore-failed", cause=str(error)) from error


def _check(backup: Backup) -> None:
    manifest = backup.manifest
    if not is_known(manifest.revision):
        raise Refusal("restore-newer", path=str(backup.path))
    held = {name: sorted(table.columns) for name, table in manifest.tables.items()}
    if held != {table.name: sorted(kinds_of(table).items()) for table in tables_at(manifest.revision)}:
        raise backup.damaged(Phrase("restore-tables", revision=manifest.revision))


def _into_sqlite(engine: Engine, file: Path, backup: Backup, home: Path) -> Path | None:
    """The new database is built beside the old, which may well be too damaged to work in."""
    for abandoned in file.parent.glob(f"{_STAGING}*"):  # by a restore that was killed
        shutil.rmtree(abandoned)
    with tempfile.TemporaryDirectory(prefix=_STAGING, dir=file.parent) as folder:
        staged = Path(folder, file.name)
        with blocking_engine(f"sqlite:///{staged}").begin() as connection:
            connection.exec_driver_sql("BEGIN")
            _load(connection, backup)
            present = _save_sqlite(engine, home) if file.exists() else (None, {})
            if present:
                _count_on(connection, present[1])
        if present and file.exists():
            with closing(sqlite3.connect(staged)) as new, closing(sqlite3.connect(file)) as old:
                new.backup(old, progress=_give_up_if_locked)  # one transaction, unlike a swap of three files
            return present[0]
        return _swap(staged, file, home)


def _save_sqlite(engine: Engine, home: Path) -> tuple[Path | None, dict[str, int]] | None:
    """None if a backup cannot hold what the file does: it is damaged, a later release's, or not ours."""
    try:
        with snapshot(engine) as connection:
            revision = revision_of(connection)
            if not revision or not is_known(revision):
                return None
            ours = {VERSION_TABLE, *(table.name for table in tables_at(revision))}
            if set(inspect(connection).get_table_names()) != ours:
                return None
            counters = _counters(connection, revision)
            return _save_aside(connection, revision, home), counters
    except DatabaseError as error:
        if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise
        return None
    except (ValueError, TypeError):  # a value that is not of its column's type
        return None


def _swap(staged: Path, file: Path, home: Path) -> Path | None:
    parts = [part for end in ("-wal", "-shm", "") if (part := Path(f"{file}{end}")).exists()]
    aside = _new_name(home, "") if any(part.stat().st_size for part in parts) else None
    if aside:
        aside.mkdir()
        for part in parts:
            with part.open("rb") as source, (aside / part.name).open("wb") as copy:
                shutil.copyfileobj(source, copy)
                copy.flush()
                os.fsync(copy.fileno())
    for part in parts:
        if part != file:  # the old log must not be replayed over the new file
            part.unlink()
    staged.replace(file)
    return aside


def _give_up_if_locked(status: int, *_: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Python would try for ever
        raise sqlite3.OperationalError("database is locked")


def _into_postgresql(engine: Engine, backup: Backup, home: Path) -> Path | None:
    """In one transaction, since PostgreSQL can undo a dropped table."""
    with engine.begin() as connection:
        aside, counters = None, {}
        if not connection.scalar(select(func.pg_try_advisory_xact_lock(locks.SPACE, locks.SERVING))):
            raise Refusal("restore-in-use")
        if revision := known_revision(connection):
            quote = connection.dialect.identifier_preparer.quote
            tables = ", ".join([VERSION_TABLE, *(quote(table.name) for table in tables_at(revision))])
            connection.exec_driver_sql("SET LOCAL lock_timeout = '10s'")
            connection.exec_driver_sql(f"LOCK TABLE {tables}")
            aside, counters = _save_aside(connection, revision, home), _counters(connection, revision)
        try:
            if revision:
                connection.exec_driver_sql(f"DROP TABLE {tables}")
            _load(connection, backup)
            _count_on(connection, counters)
        except BaseException:
            if aside:
                aside.unlink()
            raise
    return aside


def _load(connection: Connection, backup: Backup) -> None:
    """Builds the schema as the backup knew it, fills it, and lets the migrations do the rest."""
    config, manifest = migration_config(connection), backup.manifest
    command.upgrade(config, manifest.revision)
    tables = tables_at(manifest.revision)
    for table in reversed(tables):
        connection.execute(delete(table))  # a migration may have left rows of its own
    for table in tables:
        contents = manifest.tables[table.name]
        kinds = dict(contents.columns)
        statement = inserting(table.name, kinds, connection.dialect)
        try:
            with _references_checked_last(connection, table):
                for batch in backup.batches(table.name):
                    rows = [dict(zip(kinds, row, strict=True)) for row in batch]
                    connection.execute(statement, rows)
        except (IntegrityError, DataError) as error:
            raise backup.damaged(Phrase("restore-unfit", table=table.name)) from error
        count_on_from(connection, table, contents.last_id)
    command.upgrade(config, "head")
    # A migration that rebuilds a table in SQLite forgets its counter.
    _count_on(connection, {name: table.last_id for name, table in manifest.tables.items()})


@contextmanager
def _references_checked_last(connection: Connection, table: Table) -> Iterator[None]:
    """A row may refer to a later one of its own table."""
    quote = connection.dialect.identifier_preparer.quote
    run, name = connection.exec_driver_sql, quote(table.name)
    if connection.dialect.name == "sqlite":
        run("PRAGMA defer_foreign_keys=ON")
        yield
        if run(f"PRAGMA foreign_key_check({name})").first():
            raise IntegrityError(None, None, sqlite3.IntegrityError("FOREIGN KEY constraint failed"))
        return
    own = [quote(str(key.name)) for key in table.foreign_key_constraints if key.referred_table is table]
    for key in own:
        run(f"ALTER TABLE {name} ALTER CONSTRAINT {key} DEFERRABLE INITIALLY DEFERRED")
    yield
    for key in own:
        run(f"SET CONSTRAINTS {key} IMMEDIATE")
    for key in own:
        run(f"ALTER TABLE {name} ALTER CONSTRAINT {key} NOT DEFERRABLE")


def _counters(connection: Connection, revision: str) -> dict[str, int]:
    """The former data's: its labels, such as P7, are still on buttons in the chats."""
    return {table.name: last_id(connection, table) for table in tables_at(revision)}


def _count_on(connection: Connection, counters: Mapping[str, int]) -> None:
    for table in tables_at("head"):
        count_on_from(connection, table, counters.get(table.name, 0))


def _save_aside(connection: Connection, revision: str, home: Path) -> Path | None:
    if not any(connection.scalar(select(literal(1)).select_from(t).limit(1)) for t in tables_at(revision)):
        return None
    aside = _new_name(home, ".zip")
    save(connection, revision, aside)
    return aside


def _new_name(home: Path, ending: str) -> Path:
    (folder := home / ASIDE).mkdir(mode=0o700, exist_ok=True)
    stem = f"{utc_now():%Y%m%d-%H%M%S}"
    names = (folder / f"{stem}{f'-{copy}' * (copy > 1)}{ending}" for copy in count(1))
    return next(name for name in names if not name.exists())
