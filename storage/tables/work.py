"""What runs beside the chat."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    Integer,
    Table,
    Text,
)

from storage.tables.base import Id, Moment, Words, metadata

schedules = Table(
    "schedules",
    metadata,
    Column("conversation", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("cron", Words, nullable=False),
    Column("zone", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("due", Moment, nullable=False, index=True),
    Column("person", Text, primary_key=True, server_default=""),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Id, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("platform", Text, nullable=False),
    Column("address", JSON, nullable=False),
    Column("person", JSON, nullable=False),
    Column("subject", Id, nullable=False),
    Column("total", Integer, nullable=False),
    Column("done", Integer, nullable=False),
    Column("seconds", Float, nullable=False),
    Column("preview", Text),
    Column("stopped", Boolean, nullable=False),
    Column("state", JSON, nullable=False),
    sqlite_autoincrement=True,
)
