"""Who may talk, and what they have chosen."""

from sqlalchemy import (
    Column,
    Integer,
    Table,
    Text,
)

from storage.tables.base import Moment, Words, metadata

people = Table(
    "people",
    metadata,
    Column("key", Text, primary_key=True),
    Column("name", Words, nullable=False),
    Column("standing", Integer, nullable=False),
)

pairing_codes = Table(
    "pairing_codes",
    metadata,
    Column("code", Words, primary_key=True),
    Column("person", Text, nullable=False, index=True),
    Column("name", Words, nullable=False),
    Column("language", Text, nullable=False),
    Column("conversation", Text, nullable=False),
    Column("expires", Moment, nullable=False),
)

preferences = Table(
    "preferences",
    metadata,
    Column("scope", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", Words, nullable=False),
)
