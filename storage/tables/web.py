"""Who is signed in on the web page, what they have asked there, and the replies."""

from sqlalchemy import JSON, Boolean, Column, Index, LargeBinary, Table, Text

from storage.tables.base import Id, Moment, Words, metadata

web_sessions = Table(
    "web_sessions",
    metadata,
    Column("digest", Text, primary_key=True),  # of the link, or of the token that it was exchanged for
    Column("opened", Boolean, nullable=False),
    Column("person", Text, nullable=False),
    Column("sender", JSON, nullable=False),
    Column("conversation", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("expires", Moment, nullable=False),
)

web_requests = Table(
    "web_requests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("person", Text, nullable=False),
    Column("chat", Text, nullable=False),
    Column("event_key", Text, nullable=False),  # its entry's in the inbox
    Column("at", Moment, nullable=False),
    Column("text", Words, nullable=False),
    Column("anchor", Id, nullable=False),
    Column("head", Id),
    Column("preview", JSON(none_as_null=True)),
    Column("file_name", Words),
    Column("file", LargeBinary),
    Index(None, "person", "chat"),
)

web_letters = Table(
    "web_letters",
    metadata,
    Column("number", Id, primary_key=True),
    Column("request", Text, nullable=False, index=True),
    Column("head", Id),
    Column("reply", JSON, nullable=False),
    Column("file_name", Words),
    Column("file", LargeBinary),
    sqlite_autoincrement=True,
)
