"""Checks the database for `chancery doctor`. It changes nothing, and may run beside the bot. It blocks."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, create_engine, inspect, make_url, select
from sqlalchemy.exc import SQLAlchemyError

from core.findings import Finding, Verdict
from core.preferences import EVERYONE, Preference
from core.texts import Phrase
from core.times import utc_now
from storage.backlog import count_backlog
from storage.location import sqlite_file
from storage.repositories.vectors import examine_vectors
from storage.tables import metadata, outbox, preferences
from storage.upgrading import migration_config

LONG_WAIT = 30 * 60  # seconds; a slow model with a queue needs a good part of that
LOCK_SECONDS = 5.0  # as long as the bot itself waits

_UNUSABLE = (SQLAlchemyError, sqlite3.Error, ImportError, ValueError, OSError)


def examine_database(
    url: str, report: Callable[[Finding], None], seconds: float, *, vectors: bool = False
) -> None:
    file = sqlite_file(url)
    try:
        if file and not file.exists():
            report(Finding(Verdict.FINE, Phrase("doctor-database-new", place=str(file))))
            return
        with _reading(url, seconds) as connection:
            place = str(file or connection.engine.url.set(drivername="postgresql", query={}))
            schema, is_current = _schema(connection, place)
            report(schema)
            if file:
                report(_integrity(connection))
                for finding in _writing(file, min(LOCK_SECONDS, seconds / 2)):
                    report(finding)
            elif vectors:
                report(examine_vectors(connection))
            for finding in _backlog(connection) if is_current else ():
                report(finding)
    except _UNUSABLE as error:
        cause = " ".join(str(getattr(error, "orig", None) or error).split())[:300]
        fix = "doctor-fix-sqlite" if file else "doctor-fix-database"
        report(Finding(Verdict.FAILURE, Phrase("doctor-database-unreadable", cause=cause), Phrase(fix)))


def model_chosen_for_all(url: str, seconds: float) -> str | None:
    """By `/model NAME all`, which outranks the setting. None too if the database cannot say."""
    query = select(preferences.c.value).filter_by(name=Preference.MODEL, scope=EVERYONE)
    try:
        with _reading(url, seconds) as connection:
            chosen: str | None = connection.scalar(query)
            return chosen
    except _UNUSABLE:
        return None


@contextmanager
def _reading(url: str, seconds: float) -> Iterator[Connection]:
    parsed = make_url(url)
    if file := sqlite_file(url):
        engine = create_engine("sqlite://", creator=lambda: _read_only(file, seconds), poolclass=NullPool)
    elif parsed.get_backend_name() in ("postgres", "postgresql"):
        engine = create_engine(
            parsed.set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": max(2, int(min(seconds / 2, 10)))},
            poolclass=NullPool,
        )
    else:
        raise ValueError(f"{parsed.drivername}: not an SQLite file or PostgreSQL")
    with engine.connect() as connection:
        if not file:
            connection.exec_driver_sql("SET TRANSACTION READ ONLY")
            connection.exec_driver_sql(f"SET LOCAL statement_timeout = {int(seconds * 1000) + 1}")
        yield connection


def _read_only(file: Path, seconds: float) -> sqlite3.Connection:
    # With no log beside it, nobody has it open; a mere reader would make one and leave it there.
    mode = "mode=ro" if _has_log(file) else "mode=ro&immutable=1"
    connection = sqlite3.connect(f"{file.as_uri()}?{mode}", min(LOCK_SECONDS, seconds / 2), uri=True)
    deadline = time.monotonic() + seconds
    connection.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
    return connection


def _has_log(file: Path) -> bool:
    return file.with_name(f"{file.name}-wal").exists()


def _schema(connection: Connection, place: str) -> tuple[Finding, bool]:
    """Also whether today's queries can run on it."""
    scripts = ScriptDirectory.from_config(migration_config(connection))
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is None:
        return Finding(Verdict.FINE, Phrase("doctor-database-new", place=place)), False
    if revision not in {script.revision for script in scripts.walk_revisions()}:
        what = Phrase("doctor-schema-newer", revision=revision)
        return Finding(Verdict.FAILURE, what, Phrase("doctor-fix-upgrade")), False
    if revision != scripts.get_current_head():
        what = Phrase("doctor-schema-older", revision=revision)
        return Finding(Verdict.WARNING, what, Phrase("doctor-fix-migrate")), False
    if missing := metadata.tables.keys() - set(inspect(connection).get_table_names()):
        what = Phrase("doctor-tables-missing", tables=", ".join(sorted(missing)))
        return Finding(Verdict.FAILURE, what, Phrase("doctor-fix-restore")), False
    return Finding(Verdict.FINE, Phrase("doctor-database", place=place, revision=revision)), True


def _integrity(connection: Connection) -> Finding:
    said = str(connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
    if said == "ok":
        return Finding(Verdict.FINE, Phrase("doctor-database-sound"))
    what = Phrase("doctor-database-damaged", cause=" ".join(said.split())[:200])
    return Finding(Verdict.FAILURE, what, Phrase("doctor-fix-restore"))


def _writing(file: Path, seconds: float) -> Iterator[Finding]:
    """Call it with a reader open: the last connection to close would fold the log into the file."""
    if not (os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)):
        what = Phrase("doctor-not-writable", path=str(file))
        yield Finding(Verdict.FAILURE, what, Phrase("doctor-fix-rights", path=str(file.parent)))
    elif _has_log(file):
        try:
            with closing(sqlite3.connect(file, seconds)) as writer:
                writer.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            yield Finding(Verdict.FAILURE, Phrase("doctor-database-locked"), Phrase("doctor-fix-locked"))


def _backlog(connection: Connection) -> Iterator[Finding]:
    backlog = count_backlog(connection, utc_now())
    incoming, outgoing = backlog.inbox, backlog.outbox
    what = Phrase(
        "doctor-backlog", inbox=incoming.waiting, outbox=outgoing.waiting, jobs=backlog.jobs.running
    )
    yield Finding(Verdict.FINE, what)
    if incoming.oldest_seconds > LONG_WAIT:
        what = Phrase("doctor-backlog-old", minutes=int(incoming.oldest_seconds / 60))
        yield Finding(Verdict.WARNING, what, Phrase("doctor-fix-backlog"))
    if incoming.kept:
        yield Finding(Verdict.WARNING, Phrase("doctor-kept", count=incoming.kept), Phrase("doctor-fix-kept"))
    if outgoing.set_aside:
        refused = select(outbox.c.refusal).where(outbox.c.refusal.is_not(None))
        reason = str(connection.scalar(refused.order_by(outbox.c.number.desc()).limit(1)))
        what = Phrase("doctor-replies-aside", count=outgoing.set_aside, reason=reason[:200])
        yield Finding(Verdict.WARNING, what, Phrase("doctor-fix-replies-aside"))
