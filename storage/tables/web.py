"""Who is signed in on the web page, and what waits for them there."""

from sqlalchemy import (
    Column,
    Table,
)

from storage.tables.base import Id, metadata

web_sessions = Table("web_sessions", metadata, Column("id", Id, primary_key=True))

web_letters = Table("web_letters", metadata, Column("id", Id, primary_key=True))
