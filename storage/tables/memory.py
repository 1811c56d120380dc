"""What each chat remembers."""

from sqlalchemy import JSON, Column, Index, Integer, Table, Text, text

from storage.tables.base import Id, Moment, Words, metadata

_HAS_CHORE, _HAS_SUCCESSOR = text("chore > 0"), text("successor IS NOT NULL")

memories = Table(
    "memories",
    metadata,
    Column("scope", Text, primary_key=True),
    Column("birth", Text, nullable=False),
    Column("revision", Id, nullable=False),  # the last that a fact was given
)

facts = Table(
    "facts",
    metadata,
    Column("id", Id, primary_key=True),
    Column("scope", Text, nullable=False),
    Column("revision", Id, nullable=False),
    Column("kind", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("text", Words, nullable=False),
    Column("at", Moment),
    Column("author", Text, nullable=False),
    Column("author_name", Words, nullable=False),
    Column("conversation", Text, nullable=False),
    Column("platform_id", Text, nullable=False),
    Column("message", Id),
    Column("names", JSON, nullable=False),
    Column("relations", JSON, nullable=False),
    Column("sources", JSON, nullable=False),
    Column("successor", Id),
    Column("chore", Integer, nullable=False),
    Index("ix_facts_revision", "scope", "revision"),
    Index("ix_facts_kind", "scope", "kind"),
    Index("ix_facts_platform_id", "conversation", "platform_id"),
    Index("ix_facts_chore", "scope", "chore", sqlite_where=_HAS_CHORE, postgresql_where=_HAS_CHORE),
    Index("ix_facts_successor", "successor", sqlite_where=_HAS_SUCCESSOR, postgresql_where=_HAS_SUCCESSOR),
    sqlite_autoincrement=True,  # a label on an old button must never come to mean another fact
)

fact_uses = Table(
    "fact_uses",
    metadata,
    Column("fact", Id, primary_key=True),
    Column("answer", Id, primary_key=True),  # a message that was written with the fact in the prompt
    Column("scope", Text, nullable=False),
)
