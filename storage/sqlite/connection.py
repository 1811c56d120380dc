"""A connection that stays open, and that the event loop may use: it never waits for a lock."""

import sqlite3
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from storage.link import translated
from storage.prepared import Compiled, Prepared

T = TypeVar("T")

CLOSED = "the process is ending"


class Held:
    def __init__(self, engine: Engine) -> None:
        """It blocks."""
        self.connection = guarded(engine.connect)
        self.connection.begin()  # in name only; outside one, SQLAlchemy rolls back after any error
        self.driver = cast(sqlite3.Connection, self.connection.connection.driver_connection)
        self.driver.execute("PRAGMA busy_timeout=0")

    def run(self, statement: Prepared, values: Mapping[str, object]) -> list[Any]:
        return _run(self.driver, statement.compiled(self.connection.dialect), values)


def run_on(connection: Connection, statement: Prepared, values: Mapping[str, object]) -> list[Any]:
    return _run(connection.connection.driver_connection, statement.compiled(connection.dialect), values)


def _run(driver: Any, compiled: Compiled, values: Mapping[str, object]) -> list[Any]:
    cursor = driver.execute(compiled.sql, compiled.arguments(values))
    return compiled.rows(cursor, cursor.fetchall())


def guarded(work: Callable[..., T], *arguments: Any) -> T:
    try:
        return work(*arguments)
    except (sqlite3.Error, DBAPIError) as error:
        raise translated(error, sqlite3.Error) from error


def is_busy(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
