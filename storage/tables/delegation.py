"""Sub-agents, and the actions that wait for an owner."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Table, Text

from storage.tables.base import Id, Moment, Words, metadata

missions = Table(
    "missions",
    metadata,
    Column("id", Id, primary_key=True),
    Column("chat", Text, nullable=False, index=True),
    Column("starter", Text, nullable=False),  # the person's key
    Column("address", JSON, nullable=False),
    Column("person", JSON, nullable=False),
    Column("order", JSON, nullable=False),
    Column("at", Moment, nullable=False),
    Column("journal", JSON, nullable=False),
    Column("job", Id, nullable=False),
    Column("is_open", Boolean, nullable=False, index=True),
    Column("down_since", Moment),
    sqlite_autoincrement=True,
)

actions = Table(
    "actions",
    metadata,
    Column("id", Id, primary_key=True),
    Column("mission", Id, ForeignKey("missions.id"), nullable=False, index=True),
    Column("tool", Words, nullable=False),
    Column("arguments", JSON, nullable=False),
    Column("expires", Moment, nullable=False),
    Column("fate", Text, nullable=False, index=True),
    Column("shown_in", JSON, nullable=False),
    Column("decider", Text, nullable=False),
    Column("decider_name", Words, nullable=False),
    Column("decided_in", JSON(none_as_null=True)),
    sqlite_autoincrement=True,  # an old button must never approve a new action
)
