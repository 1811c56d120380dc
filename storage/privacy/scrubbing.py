"""Clearing erased rows out of the files. Two counts tell whether that is still owed, also after a crash."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, ColumnElement, delete, insert, text

from core.preferences import EVERYONE
from core.store import StoreUnavailable
from storage.link import Link
from storage.location import CHECKPOINT_SCHEMA, sqlite_file
from storage.repositories.people import SqlPreferences
from storage.tables import metadata, preferences

PATIENCE = 5.0  # seconds to wait for another connection
_MADE, _SCRUBBED = "erasures", "erasures-scrubbed"


async def erasure_count(connection: Link) -> int:
    return await _read(connection, _MADE)


async def scrubbed_count(connection: Link) -> int:
    return await _read(connection, _SCRUBBED)


async def note_erasure(connection: Link) -> None:
    await _write(connection, _MADE, await erasure_count(connection) + 1)


async def note_scrubbed(connection: Link, count: int) -> None:
    await _write(connection, _SCRUBBED, count)


async def scrub_files(connection: Link, url: URL, checkpoints: Path | None) -> None:
    if connection.dialect.name == "postgresql":
        await connection.execute(text(f"VACUUM {', '.join(metadata.tables)}"))
        if await connection.scalar(text(f"SELECT to_regclass('{CHECKPOINT_SCHEMA}.era')")):
            tables = ("era", "checkpoints", "checkpoint_blobs", "checkpoint_writes")
            await connection.execute(
                text(f"TRUNCATE {', '.join(f'{CHECKPOINT_SCHEMA}.{one}' for one in tables)}")
            )
    try:
        if file := sqlite_file(url.render_as_string()):
            await asyncio.to_thread(_rewrite, file)
        if checkpoints:
            await asyncio.to_thread(_empty_checkpoints, checkpoints)
    except sqlite3.DatabaseError as error:
        raise StoreUnavailable(str(error)) from error


def _empty_checkpoints(path: Path) -> None:
    """All of them: they are pointers that nothing depends on, and a thread's name may be a person's id."""
    if path.exists():
        with closing(sqlite3.connect(path)) as connection, connection:
            for (table,) in connection.execute(
                "SELECT name FROM sqlite_master WHERE type = 'table'"
            ).fetchall():
                connection.execute(f'DELETE FROM "{table}"')
        _rewrite(path)


def _rewrite(path: Path) -> None:
    """`secure_delete` misses what was freed or moved without it, and every older page in the log."""
    with closing(sqlite3.connect(path, PATIENCE, isolation_level=None)) as connection:
        connection.execute("VACUUM")
        blocked, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if blocked:
        raise StoreUnavailable("a long read, such as a backup, keeps the log from being emptied")


async def _read(connection: Link, name: str) -> int:
    return int(await SqlPreferences(connection).get(name, EVERYONE) or 0)


async def _write(connection: Link, name: str, count: int) -> None:
    await connection.execute(delete(preferences).where(_row(name)))
    await connection.execute(insert(preferences).values(scope=EVERYONE, name=name, value=str(count)))


def _row(name: str) -> ColumnElement[bool]:
    return (preferences.c.scope == EVERYONE) & (preferences.c.name == name)
