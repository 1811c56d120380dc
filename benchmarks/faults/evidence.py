"""What a run leaves for the judge: what the stand-ins saw, and what the database holds."""

import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import psycopg

from benchmarks.faults.plan import Place, newest_mark


@dataclass
class Call:
    """One that showed or changed a message."""

    at: float
    life: int  # which start of the process made it
    answer_lost: bool = False


@dataclass
class Shown:
    """One of the bot's messages, as it stands at the end."""

    place: Place
    text: str
    calls: list[Call]
    thread: str = ""
    streaming: bool = False


@dataclass
class Stored:
    questions: list[int] = field(default_factory=list)  # the marks in the history of talk, oldest first
    wordings: dict[int, list[int]] = field(default_factory=dict)  # the marks in each document's revisions
    versions: dict[int, int] = field(default_factory=dict)  # how many each document has
    unfinished: dict[int, str] = field(default_factory=dict)  # inbox states, by mark
    unsent: int = 0
    integrity: str = "ok"


@dataclass
class Evidence:
    requests: list
    shown: list[Shown]
    stored: Stored
    kills: dict[int, float] = field(default_factory=dict)  # when each life was ended
    outages: list[tuple[float, float]] = field(default_factory=list)  # of the database
    model_calls: Counter = field(default_factory=Counter)  # by request
    repeats: Counter = field(default_factory=Counter)  # saves that their sender was told to repeat, by edit
    deaths: list[str] = field(default_factory=list)  # exits that nobody caused


def query(database, sql):
    """Of an SQLite file, or of PostgreSQL's URL."""
    is_file = isinstance(database, Path)
    connection = sqlite3.connect(database, 30) if is_file else psycopg.connect(database, autocommit=True)
    with closing(connection):
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []


def read_database(path):
    versions = dict(query(path, "SELECT document, count(*) FROM versions GROUP BY document"))
    wordings = {document: [] for document in versions}
    for document, body in query(path, "SELECT document, body FROM revisions ORDER BY number"):
        if mark := newest_mark(body):
            wordings[document].append(mark)
    questions = query(path, "SELECT text FROM messages WHERE role = 'user' ORDER BY id")
    unfinished = query(path, "SELECT CAST(event AS text), state FROM inbox WHERE state != 'finished'")
    return Stored(
        questions=[newest_mark(text) for (text,) in questions],
        wordings=wordings,
        versions=versions,
        unfinished={newest_mark(event): state for event, state in unfinished},
        unsent=query(path, "SELECT count(*) FROM outbox")[0][0],
        integrity=query(path, "PRAGMA integrity_check")[0][0] if isinstance(path, Path) else "ok",
    )
