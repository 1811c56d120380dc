"""Heartbeats with their drives, sources and events, and the sources' snapshots."""

from sqlalchemy import JSON, Boolean, Column, Index, Integer, Table, Text

from storage.tables.base import Id, Moment, Words, metadata

heartbeats = Table(
    "heartbeats",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("conversation", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("person", Text, nullable=False),
    Column("name", Words, nullable=False),
    Column("language", Text, nullable=False),
    Column("zone", Text, nullable=False),
    Column("zone_is_fixed", Boolean, nullable=False),
    Column("seconds", Integer, nullable=False),
    Column("wakes", Moment),
    Column("stirs", Moment),
    Column("due", Moment, index=True),  # the earlier of those two
    Column("quiet", Text, nullable=False),
    Column("budget", Integer, nullable=False),
    Column("spent", Integer, nullable=False),
    Column("day", Text, nullable=False),
    Column("instruction", Words, nullable=False),
    Column("instructor", Text, nullable=False),
    Column("job", Id, nullable=False),
)

drives = Table(
    "heartbeat_drives",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("seconds", Integer, nullable=False),
    Column("need", Words, nullable=False),
    Column("person", Text, nullable=False),
    Column("since", Moment),
)

followings = Table(
    "heartbeat_sources",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("source", Text, primary_key=True, index=True),
    Column("person", Text, nullable=False),
)

signals = Table(
    "heartbeat_events",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("source", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("text", Words, nullable=False),
    Column("priority", Text, nullable=False),
    Column("at", Moment, nullable=False, index=True),
    Column("stage", Text, nullable=False),
    Column("told", Moment),
    Column("times", Integer, nullable=False),
    Index("ix_heartbeat_events_chat", "chat", "stage"),
)

snapshots = Table(
    "heartbeat_snapshots",
    metadata,
    Column("source", Text, primary_key=True),
    Column("due", Moment, nullable=False, index=True),
    Column("taken", Moment),
    Column("failed", Moment),
    Column("items", JSON, nullable=False),
    Column("seen", JSON, nullable=False),
)
