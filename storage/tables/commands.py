"""The commands that people have defined."""

from sqlalchemy import (
    Column,
    Table,
    Text,
)

from storage.tables.base import metadata

stored_commands = Table(
    "stored_commands",
    metadata,
    Column("scope", Text, primary_key=True),
    Column("name", Text, primary_key=True),
)
