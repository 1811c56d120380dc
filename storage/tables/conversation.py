"""The tree of messages."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Table,
    Text,
    text,
)

from storage.tables.base import Id, Moment, Words, metadata

_FIRST, _LATER = text("tree IS NULL"), text("tree IS NOT NULL")
UNREAD = text("is_read IS NULL AND role = 'user'")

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
    Column("tree", Id),  # the id of its tree's first message; empty in that one itself
    Column("title", Words),  # of the tree, in its first message
    Column("titled_by", Words),
    Column("withheld", Text),  # marks of the sentences that hold forgotten facts
    Column("is_read", Boolean),  # facts have been looked for in it
    Index(None, "conversation", "platform_id"),
    Index("ix_messages_unread", "conversation", sqlite_where=UNREAD, postgresql_where=UNREAD),
    Index(None, "tree", "id", sqlite_where=_LATER, postgresql_where=_LATER),
    Index(
        "ix_messages_firsts",
        "conversation",
        sqlite_where=_FIRST,
        postgresql_where=_FIRST,
        postgresql_ops={"conversation": "text_pattern_ops"},
    ),
)

conversations = Table(
    "conversations",
    metadata,
    Column("key", Text, primary_key=True),
    Column("head", Id, ForeignKey("messages.id")),
    Column("wants_summary", Boolean, nullable=False, index=True),
)
