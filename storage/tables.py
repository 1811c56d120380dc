"""The schema, in types that SQLite and PostgreSQL both have. A change here needs a migration."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
    text,
)
from sqlalchemy.schema import SchemaItem


class Moment(TypeDecorator[datetime]):
    """An aware time. SQLite stores no zone, so all are stored in UTC."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class Words(TypeDecorator[str]):
    """Text from outside. PostgreSQL refuses NUL, and neither database takes half a surrogate pair."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.encode(errors="replace").decode().replace("\0", "\ufffd")


Id = BigInteger().with_variant(Integer, "sqlite")  # only INTEGER numbers itself in SQLite

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _stamp() -> list[SchemaItem]:
    return [
        Column("person", Text, nullable=False),
        Column("name", Words, nullable=False),
        Column("at", Moment, nullable=False),
        Column("action", Text, nullable=False),
        Column("reason", Words, nullable=False),
        Column("model", Words, nullable=False),
        Column("saved_by", Words, nullable=False),
        Column("note", Words, nullable=False),
    ]


inbox = Table(
    "inbox",
    metadata,
    Column("number", Id, primary_key=True),
    Column("event_key", Text, nullable=False, unique=True),
    Column("received_at", Moment, nullable=False, index=True),
    Column("state", Text, nullable=False),
    Column("conversation", Text, nullable=False),
    Column("event", JSON(none_as_null=True)),
    Column("retries", Integer, nullable=False),
    Column("retry_at", Moment),
    Column("document", Id),
    Column("preview", Text),
    Column("tries", Integer, nullable=False, server_default="0"),
    Column("message", Text, nullable=False, server_default=""),  # the platform's id for it
    Column(
        "digest", Text, nullable=False, server_default=""
    ),  # of its words, to tell an edit from a reaction
    Column("gathering", Boolean, nullable=False, server_default=false()),
    Column("over_limit", Float, nullable=False, server_default="0"),
    Column("revived", Boolean, nullable=False, server_default=false()),
    Index(None, "conversation", "message"),
    # Only unfinished entries have an event. On PostgreSQL too; saying so here would import its dialect.
    Index(None, "state", "conversation", sqlite_where=text("event IS NOT NULL")),
    sqlite_autoincrement=True,
)

# Only those that have moved or shut the bot out.
chats = Table(
    "chats",
    metadata,
    Column("key", Text, primary_key=True),  # by the id that it first had, as in every other table
    Column("now_at", Text, nullable=False),
    Column("shut_out", Boolean, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("number", Id, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("conversation", Text, nullable=False, index=True),
    Column("fallback", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("reply", JSON, nullable=False),
    Column("file_name", Words),
    Column("file", LargeBinary),
    Column("replacing", Text),
    Column("parts_sent", Integer, nullable=False),
    Column("refusal", Words),
    sqlite_autoincrement=True,
)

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
    Index(None, "conversation", "platform_id"),
)

conversations = Table(
    "conversations",
    metadata,
    Column("key", Text, primary_key=True),
    Column("head", Id, ForeignKey("messages.id")),
    Column("wants_summary", Boolean, nullable=False, index=True),
)

documents = Table(
    "documents",
    metadata,
    Column("id", Id, primary_key=True),
    Column("chat", Text, nullable=False, index=True),
    Column("title", Words, nullable=False),
    Column("file_name", Words, nullable=False),
    Column("newline", Text, nullable=False),
    Column("bom", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("deleted", Boolean, nullable=False),
    Column("rules", JSON, nullable=False),
    Column("answers", Id, ForeignKey("documents.id")),
    Column("answers_version", Integer),
    sqlite_autoincrement=True,
)

# One wording of one section. Never updated; versions share the revisions they have in common.
revisions = Table(
    "revisions",
    metadata,
    Column("document", Id, ForeignKey("documents.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("section", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("label", Words, nullable=False),
    Column("title", Words, nullable=False),
    Column("head", Words, nullable=False),
    Column("body", Words, nullable=False),
)

versions = Table(
    "versions",
    metadata,
    Column("document", Id, ForeignKey("documents.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    *_stamp(),
    Column("title", Words, nullable=False),
    Column("markup", Text, nullable=False),
    Column("in_force", Boolean, nullable=False),
    Column("touched", JSON, nullable=False),
    Column("names", JSON, nullable=False),
    Column("layout", JSON, nullable=False),  # the tree: a revision's number, or [number, child, child, …]
)

proposals = Table(
    "proposals",
    metadata,
    Column("id", Id, primary_key=True),
    Column("document", Id, ForeignKey("documents.id"), nullable=False),
    Column("base", Integer, nullable=False),
    Column("edit", JSON, nullable=False),
    *_stamp(),
    Column("state", Text, nullable=False),
    Column("decided_at", Moment),
    Column("job", Id),
    Column("warnings", JSON),
    Index(None, "document", "state"),
    sqlite_autoincrement=True,
)

comments = Table(
    "comments",
    metadata,
    Column("id", Id, primary_key=True),
    Column("document", Id, ForeignKey("documents.id"), nullable=False, index=True),
    Column("section", Integer),
    Column("author", Words, nullable=False),
    Column("at", Moment, nullable=False),
    Column("text", Words, nullable=False),
    Column("quote", Words, nullable=False),
    Column("model", Words, nullable=False),
    Column("severity", Text, nullable=False, server_default=""),
    Column("proposal", Id),
    Column("kept", Boolean, nullable=False, server_default=false()),
    Column("resolved", Boolean, nullable=False, server_default=false()),
    Column("resolved_by", Words, nullable=False, server_default=""),
    Column("person", Text, nullable=False, server_default=""),
    Column("parent", Id),
    Column("assignee", Text, nullable=False, server_default=""),
    Column("assignee_name", Words, nullable=False, server_default=""),
    Column("place", Words, nullable=False, server_default=""),
    Column("outside", Text, nullable=False, server_default=""),
    sqlite_autoincrement=True,
)

schedules = Table(
    "schedules",
    metadata,
    Column("conversation", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("cron", Words, nullable=False),
    Column("zone", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("due", Moment, nullable=False, index=True),
    Column("person", Text, primary_key=True, server_default=""),
)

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

notes = Table(
    "notes",
    metadata,
    Column("document", Id, ForeignKey("documents.id"), primary_key=True),
    Column("key", Text, primary_key=True, index=True),
    Column("version", Integer, nullable=False),
    Column("note", JSON, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Id, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("platform", Text, nullable=False),
    Column("address", JSON, nullable=False),
    Column("person", JSON, nullable=False),
    Column("subject", Id, nullable=False),
    Column("total", Integer, nullable=False),
    Column("done", Integer, nullable=False),
    Column("seconds", Float, nullable=False),
    Column("preview", Text),
    Column("stopped", Boolean, nullable=False),
    Column("state", JSON, nullable=False),
    sqlite_autoincrement=True,
)

vectors = Table(
    "vectors",
    metadata,
    Column("scope", Text, primary_key=True),  # whose passages they are, such as one document's
    Column("model", Text, primary_key=True),
    Column("digest", Text, primary_key=True),  # of the passage's words
    Column("vector", LargeBinary, nullable=False),
)
