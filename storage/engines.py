"""SQLAlchemy's engines, and the settings of their connections."""

import json
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, Engine, NullPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from core.texts import Refusal

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncEngine

# The log is folded in at 1 MB rather than 4, and cut back afterwards, to keep the data folder small.
WAL_PRAGMAS = ("journal_mode=WAL", "wal_autocheckpoint=256", "journal_size_limit=1048576")
_PRAGMAS = ("busy_timeout=5000", *WAL_PRAGMAS, "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")

# A server that has vanished is noticed within about 15 s. The URL can say otherwise.
_CLIENT = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "3",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
    "fallback_application_name": "chancery",
}
# A process that is frozen or gone loses its locks, and nobody waits for one without end.
_SESSION = {
    "lock_timeout": "'20s'",
    "idle_in_transaction_session_timeout": "'60s'",
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "default_transaction_isolation": "'read committed'",  # a writer must see what it has waited for
}
_COMMON: dict[str, Any] = {
    "json_serializer": json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode,
    "hide_parameters": True,  # people's text stays out of the log
}


def blocking_engine(url: str) -> Engine:
    """For commands that have nothing else to do meanwhile."""
    try:
        engine = create_engine(with_driver(url, "sqlite"), poolclass=NullPool, hide_parameters=True)
    except (ArgumentError, ImportError) as error:
        raise Refusal("console-database", cause=str(error)) from error
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
    return engine


def sqlite_engine(url: URL, **options: Any) -> Engine:
    engine = create_engine(url, connect_args={"check_same_thread": False}, **_COMMON, **options)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def async_engine(url: str | URL, **options: Any) -> "AsyncEngine":
    from sqlalchemy.ext.asyncio import create_async_engine  # it brings the whole ORM with it

    parsed = with_driver(url, "sqlite+aiosqlite")
    is_sqlite = parsed.get_backend_name() == "sqlite"
    if not is_sqlite:
        parsed = parsed.set(query={**_CLIENT, **parsed.query})
    engine = create_async_engine(parsed, **_COMMON, **options)
    event.listen(engine.sync_engine, "connect", _configure_sqlite if is_sqlite else _configure_postgres)
    return engine


def conninfo(url: str) -> str:
    """For a connection of psycopg's own, outside any engine."""
    from psycopg.conninfo import make_conninfo

    parsed = with_driver(url, "sqlite")
    _, given = parsed.get_dialect()().create_connect_args(parsed)
    given = {name: str(value) for name, value in given.items() if name != "context"}
    return make_conninfo("", **_CLIENT | given)


def with_driver(url: str | URL, for_sqlite: str) -> URL:
    parsed = make_url(url)
    if parsed.get_backend_name() == "sqlite":
        return parsed.set(drivername=for_sqlite)
    if parsed.get_backend_name() in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg")
    raise ArgumentError(f"{parsed.drivername}: not SQLite or PostgreSQL")


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # transactions are begun by hand
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _configure_postgres(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    cursor.execute(";".join(f"SET {name} = {value}" for name, value in _SESSION.items()))
    cursor.close()
    connection.commit()
