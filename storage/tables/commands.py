"""The commands that people have defined."""

from sqlalchemy import Column, Integer, Table, Text

from storage.tables.base import Moment, Words, metadata

stored_commands = Table(
    "stored_commands",
    metadata,
    Column("scope", Text, primary_key=True),  # a chat's key, or "*"
    # A row with no name marks a scope that has had commands: a menu may be left to take down after a crash.
    Column("name", Words, primary_key=True),
    Column("about", Words, nullable=False),
    Column("arguments", Text, nullable=False),
    Column("definition", Words, nullable=False),
    Column("standing", Integer, nullable=False),
    Column("author", Text, nullable=False),
    Column("author_name", Words, nullable=False),
    Column("at", Moment, nullable=False),
)
