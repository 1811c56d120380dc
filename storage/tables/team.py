"""Who shares a document, and with what rights."""

from sqlalchemy import (
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
)

from storage.tables.base import Id, Moment, Words, metadata

shares = Table(
    "shares",
    metadata,
    Column("id", Id, primary_key=True),
    Column("document", Id, ForeignKey("documents.id"), nullable=False, index=True),
    Column("role", Integer, nullable=False),
    Column("origin", Text, nullable=False),
    Column("offered_by", Words, nullable=False),
    Column("expires", Moment, nullable=False),
    Column("code", Words, unique=True),  # until it is redeemed
    Column("chat", Text, nullable=False, index=True),  # from then on
    Column("taken_by", Words, nullable=False),
    Column("language", Text, nullable=False),
    sqlite_autoincrement=True,
)

# Who has written to the bot in which chat. Platforms do not tell a bot who is in one.
members = Table(
    "members",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("name", Words, nullable=False),
    Column("handle", Words, nullable=False, server_default=""),
    Column("language", Words, nullable=False, server_default=""),
)

roles = Table(
    "roles",
    metadata,
    Column("document", Id, ForeignKey("documents.id"), primary_key=True),
    Column("person", Text, primary_key=True),
    Column("role", Integer, nullable=False),
)

approvals = Table(
    "approvals",
    metadata,
    Column("id", Id, primary_key=True),
    Column("document", Id, ForeignKey("documents.id"), nullable=False, index=True),
    Column("section", Integer),
    Column("place", Words, nullable=False),
    Column("person", Text, nullable=False),
    Column("name", Words, nullable=False),
    Column("at", Moment, nullable=False),
    Column("version", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("asker", Text, nullable=False),
    Column("asker_name", Words, nullable=False),
    Column("lapsed_in", Integer),
    Column("lapsed_at", Moment),
    Column("outside", Text, nullable=False),
    sqlite_autoincrement=True,
)
