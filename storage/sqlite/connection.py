"""A connection that stays open, and that the event loop may use: it never waits for a lock."""

import sqlite3
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from storage.link import translated
from storage.prepared import Prepared

T = TypeVar("T")


class Held:
    def __init__(self, engine: Engine) -> None:
        """It blocks."""
        self.connection = guarded(engine.connect)
        self.connection.begin()  # in name only; outside one, SQLAlchemy rolls back after any error
        self.driver = cast(sqlite3.Connection, self.connection.connection.driver_connection)
        self.driver.execute("PRAGMA busy_timeout=0")

    def run(self, statement: Prepared, values: Mapping[str, object]) -> list[Any]:
        return run_on(self.connection, statement, values, self.driver)


def run_on(
    connection: Any, statement: Prepared, values: Mapping[str, object], driver: Any = None
) -> list[Any]:
    compiled = statement.compiled(connection.dialect)
    cursor = (driver or connection.connection).execute(compiled.sql, compiled.arguments(values))
    return compiled.rows(cursor, cursor.fetchall())


def guarded(work: Callable[..., T], *arguments: Any) -> T:
    try:
        return work(*arguments)
    except (sqlite3.Error, DBAPIError) as error:
        raise translated(error, sqlite3.Error) from error


def is_busy(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
