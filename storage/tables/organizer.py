"""Tasks, reminders and hypotheses."""

from typing import Any

from sqlalchemy import JSON, Boolean, Column, Index, Integer, Table, Text

from storage.tables.base import Moment, Words, metadata


def _written() -> list[Column[Any]]:
    return [
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("text", Words, nullable=False),
        Column("person", Text, nullable=False),
        Column("name", Words, nullable=False),
        Column("at", Moment, nullable=False),
    ]


def _item() -> list[Column[Any]]:
    return [Column("chat", Text, primary_key=True), *_written(), Column("message", Text, nullable=False)]


reminders = Table(
    "reminders",
    metadata,
    *_item(),
    Column("platform", Text, nullable=False),
    Column("conversation", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("language", Text, nullable=False),
    Column("zone", Text, nullable=False),
    Column("rule", Text, nullable=False),
    Column("due", Moment, index=True),
    Column("planned", Moment),
    Column("asked", Moment),
    Column("options", JSON, nullable=False),
    Column("fired", Moment),
    Column("closed", Boolean, nullable=False),
    Index("ix_reminders_chat", "chat", "due"),
)

tasks = Table(
    "tasks",
    metadata,
    *_item(),
    Column("important", Boolean, nullable=False),
    Column("urgent", Boolean, nullable=False),
    Column("due", Moment),
    Column("zone", Text, nullable=False),
    Column("needs", JSON, nullable=False),
    Column("done", Moment),
    Index("ix_tasks_chat", "chat", "done", "due"),
)

hypotheses = Table("hypotheses", metadata, *_item(), Column("prior", Text, nullable=False))

evidence = Table(
    "evidence",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("hypothesis", Integer, primary_key=True, autoincrement=False),
    *_written(),
    Column("if_true", Text, nullable=False),
    Column("if_false", Text, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
)
