"""What waits to be answered or sent."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
    text,
)

from storage.tables.base import Id, Moment, Words, metadata

inbox = Table(
    "inbox",
    metadata,
    Column("number", Id, primary_key=True),
    Column("event_key", Text, nullable=False, unique=True),
    Column("received_at", Moment, nullable=False, index=True),
    Column("state", Text, nullable=False),
    Column("conversation", Text, nullable=False),
    Column("event", JSON(none_as_null=True)),
    Column("retries", Integer, nullable=False),
    Column("retry_at", Moment),
    Column("document", Id),
    Column("preview", Text),
    Column("tries", Integer, nullable=False, server_default="0"),
    Column("message", Text, nullable=False, server_default=""),  # the platform's id for it
    Column(
        "digest", Text, nullable=False, server_default=""
    ),  # of its words, to tell an edit from a reaction
    Column("gathering", Boolean, nullable=False, server_default=false()),
    Column("over_limit", Float, nullable=False, server_default="0"),
    Column("revived", Boolean, nullable=False, server_default=false()),
    Index(None, "conversation", "message"),
    # Only unfinished entries have an event. On PostgreSQL too; saying so here would import its dialect.
    Index(None, "state", "conversation", sqlite_where=text("event IS NOT NULL")),
    sqlite_autoincrement=True,
)

# Only those that have moved or shut the bot out.
chats = Table(
    "chats",
    metadata,
    Column("key", Text, primary_key=True),  # by the id that it first had, as in every other table
    Column("now_at", Text, nullable=False),
    Column("shut_out", Boolean, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("number", Id, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("conversation", Text, nullable=False, index=True),
    Column("fallback", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("reply", JSON, nullable=False),
    Column("file_name", Words),
    Column("file", LargeBinary),
    Column("replacing", Text),
    Column("parts_sent", Integer, nullable=False),
    Column("refusal", Words),
    sqlite_autoincrement=True,
)
