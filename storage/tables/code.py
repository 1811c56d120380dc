"""The code team's runs."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, LargeBinary, Table, Text

from storage.tables.base import Id, Moment, Words, metadata

code_runs = Table(
    "code_runs",
    metadata,
    Column("id", Id, primary_key=True),
    Column("conversation", Text, nullable=False),
    Column("person", Text, nullable=False),
    Column("name", Words, nullable=False),
    Column("task", Words, nullable=False),
    Column("repository", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("branch", Text, nullable=False),
    Column("base", Text, nullable=False),
    Column("commit", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("mergeable", Boolean, nullable=False),
    Column("escalated", Boolean, nullable=False),
    Column("showings", Integer, nullable=False),
    Column("seconds", Float, nullable=False),
    Column("usage", JSON, nullable=False),
    Column("history", JSON, nullable=False),
    Column("decision", JSON, nullable=False),
    Column("job", Id, nullable=False),
    sqlite_autoincrement=True,
)

code_papers = Table(
    "code_papers",
    metadata,
    Column("run", Id, ForeignKey("code_runs.id"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("paper", JSON, nullable=False),
)

code_checkpoints = Table(
    "code_checkpoints",
    metadata,
    Column("run", Id, ForeignKey("code_runs.id"), primary_key=True),
    Column("space", Text, primary_key=True),  # empty for the graph itself, or a subgraph's
    Column("checkpoint", Text, primary_key=True),
    Column("task", Text, primary_key=True),  # empty for the checkpoint itself
    Column("position", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("value", LargeBinary, nullable=False),
)
