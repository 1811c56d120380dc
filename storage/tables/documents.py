"""Documents, their history, and what waits to be decided."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
)
from sqlalchemy.schema import SchemaItem

from storage.tables.base import Id, Moment, Words, metadata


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

notes = Table(
    "notes",
    metadata,
    Column("document", Id, ForeignKey("documents.id"), primary_key=True),
    Column("key", Text, primary_key=True, index=True),
    Column("version", Integer, nullable=False),
    Column("note", JSON, nullable=False),
)

vectors = Table(
    "vectors",
    metadata,
    Column("scope", Text, primary_key=True),  # whose passages they are, such as one document's
    Column("model", Text, primary_key=True),
    Column("digest", Text, primary_key=True),  # of the passage's words
    Column("vector", LargeBinary, nullable=False),
)
