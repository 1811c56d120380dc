"""Meetings, who may post to them, their captions, and the notes on their parts."""

from sqlalchemy import JSON, Column, Float, ForeignKey, Integer, Table, Text

from storage.tables.base import Id, Moment, Words, metadata

meetings = Table(
    "meetings",
    metadata,
    Column("id", Id, primary_key=True),
    Column("chat", Text, nullable=False, index=True),
    Column("person", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("title", Words, nullable=False),
    Column("link", Words, nullable=False),
    Column("tied", Moment, nullable=False),
    Column("heard", Moment, nullable=False),
    Column("expires", Moment, nullable=False),
    Column("ends", Moment, nullable=False),
    Column("began", Moment),
    sqlite_autoincrement=True,
)

meeting_keys = Table(
    "meeting_keys",
    metadata,
    Column("meeting", Id, ForeignKey("meetings.id", ondelete="CASCADE"), primary_key=True),
    Column("person", Text, primary_key=True),
    Column("name", Words, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("expires", Moment, nullable=False),
)

captions = Table(
    "captions",
    metadata,
    Column("meeting", Id, ForeignKey("meetings.id", ondelete="CASCADE"), primary_key=True),
    Column("stream", Text, primary_key=True),
    Column("block", Integer, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("speaker", Words, nullable=False),
    Column("text", Words, nullable=False),
    Column("start", Float, nullable=False),
    Column("end", Float, nullable=False),
)

meeting_parts = Table(
    "meeting_parts",
    metadata,
    Column("meeting", Id, ForeignKey("meetings.id", ondelete="CASCADE"), primary_key=True),
    Column("until", Float, primary_key=True),
    Column("since", Float, nullable=False),
    Column("digest", Text, nullable=False),
    Column("notes", JSON, nullable=False),
)
