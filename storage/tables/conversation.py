"""The tree of messages."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Table,
    Text,
)

from storage.tables.base import Id, Moment, Words, metadata

messages = Table(
    "messages",
    metadata,
    Column("id", Id, primary_key=True),
    Column("conversation", Text, nullable=False),
    Column("parent", Id, ForeignKey("messages.id"), index=True),  # or each deletion would read the table
    Column("role", Text, nullable=False),
    Column("author", Words, nullable=False),
    Column("author_name", Words, nullable=False),
    Column("platform_id", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("text", Words, nullable=False),
    Column("summary", Words),  # of the path from the root to this message
    Index(None, "conversation", "platform_id"),
)

conversations = Table(
    "conversations",
    metadata,
    Column("key", Text, primary_key=True),
    Column("head", Id, ForeignKey("messages.id")),
    Column("wants_summary", Boolean, nullable=False, index=True),
)
