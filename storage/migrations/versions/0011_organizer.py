"""Tasks, reminders and hypotheses."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _moments(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.DateTime(timezone=True)) for name in names]


def _create(table: str, numbers: tuple[str, ...], *columns: sa.Column[Any]) -> None:
    op.create_table(
        table,
        *_required(sa.Text(), "chat"),
        *(sa.Column(name, sa.Integer(), nullable=False, autoincrement=False) for name in numbers),
        *_required(sa.Text(), "text", "person", "name"),
        *_required(sa.DateTime(timezone=True), "at"),
        *columns,
        sa.PrimaryKeyConstraint("chat", *numbers, name=f"pk_{table}"),
    )


def upgrade() -> None:
    _create(
        "reminders",
        ("number",),
        *_required(sa.Text(), "message", "platform", "conversation", "channel", "language", "zone", "rule"),
        *_required(sa.Boolean(), "private", "closed"),
        *_required(sa.JSON(), "options"),
        *_moments("due", "planned", "asked", "fired"),
    )
    op.create_index("ix_reminders_due", "reminders", ["due"])
    op.create_index("ix_reminders_chat", "reminders", ["chat", "due"])
    _create(
        "tasks",
        ("number",),
        *_required(sa.Text(), "message", "zone"),
        *_required(sa.Boolean(), "important", "urgent"),
        *_required(sa.JSON(), "needs"),
        *_moments("due", "done"),
    )
    op.create_index("ix_tasks_chat", "tasks", ["chat", "done", "due"])
    _create("hypotheses", ("number",), *_required(sa.Text(), "message", "prior"))
    _create(
        "evidence",
        ("hypothesis", "number"),
        *_required(sa.Text(), "if_true", "if_false"),
        *_required(sa.Boolean(), "withdrawn"),
    )
