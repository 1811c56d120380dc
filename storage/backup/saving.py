"""Making a backup. It only reads, so the database may be in use, and by an older release."""

import re
import zipfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from core.secrecy import HIDDEN
from core.texts import Refusal
from core.times import utc_now
from storage.backup.archive import VERSION, Contents, Manifest, Values, is_backup, write_manifest, write_rows
from storage.backup.schema import is_known, kinds_of, last_id, revision_of, selecting, tables_at
from storage.database import blocking_engine
from storage.location import sqlite_file
from storage.private_files import private_file

_EFFORT = 1  # the quickest: the database's log cannot be emptied while the snapshot is held
_ROWS_AT_ONCE = 100
_FILES_AT_ONCE = 4  # a row with bytes may hold a whole file


@dataclass(frozen=True)
class Saved:
    manifest: Manifest
    hidden: int  # how many times a token stood in the data


def back_up(url: str, path: Path, tokens: Collection[str] = ()) -> Saved:
    engine = blocking_engine(url)
    if (file := sqlite_file(url)) and not file.exists():
        raise Refusal("data-none", place=str(file))
    try:
        with snapshot(engine) as connection:
            if not (revision := known_revision(connection)):
                raise Refusal("data-none", place=engine.url.database or "")
            return save(connection, revision, path, tokens)
    except DBAPIError as error:
        raise Refusal("backup-failed", cause=cause_of(error)) from error
    except (ValueError, TypeError) as error:  # a value that is not of its column's type
        raise Refusal("backup-failed", cause=str(error).partition("\n")[0]) from error


def save(connection: Connection, revision: str, path: Path, tokens: Collection[str] = ()) -> Saved:
    contents, hidden = {}, 0
    pattern = re.compile("|".join(map(re.escape, sorted(tokens, key=len, reverse=True))))

    def without_tokens(value: object) -> object:
        nonlocal hidden
        if tokens and isinstance(value, str):
            value, count = pattern.subn(HIDDEN, value)
            hidden += count
        return value

    with (
        private_file(path, is_backup) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=_EFFORT) as archive,
    ):
        for table in tables_at(revision):
            kinds = kinds_of(table)
            at_once = _FILES_AT_ONCE if "bytes" in kinds.values() else _ROWS_AT_ONCE
            with connection.execute(selecting(table), execution_options={"yield_per": at_once}) as found:
                rows: Iterable[Values] = (tuple(map(without_tokens, row)) for row in found)
                count = write_rows(archive, table.name, kinds.values(), rows)
            last = last_id(connection, table)
            contents[table.name] = Contents(columns=list(kinds.items()), rows=count, last_id=last)
        manifest = Manifest(
            format="chancery-backup", version=VERSION, created=utc_now(), revision=revision, tables=contents
        )
        write_manifest(archive, manifest)
    return Saved(manifest, hidden)


@contextmanager
def snapshot(engine: Engine) -> Iterator[Connection]:
    """Every query sees the same moment, and no writer waits."""
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield connection


def known_revision(connection: Connection) -> str | None:
    """None if the database has no tables of ours yet."""
    revision = revision_of(connection)
    if revision and not is_known(revision):
        raise Refusal("console-database-newer")
    return revision


def cause_of(error: DBAPIError) -> str:
    """The first line only: PostgreSQL goes on to quote the row."""
    return str(error.orig).partition("\n")[0]
