"""Sub-agents, and the actions that wait for an owner."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "missions",
        sa.Column("id", ID, nullable=False),
        sa.Column("chat", sa.Text(), nullable=False),
        sa.Column("starter", sa.Text(), nullable=False),
        sa.Column("address", sa.JSON(), nullable=False),
        sa.Column("person", sa.JSON(), nullable=False),
        sa.Column("order", sa.JSON(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("journal", sa.JSON(), nullable=False),
        sa.Column("job", ID, nullable=False),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("down_since", sa.DateTime(timezone=True)),
        sa.PrimaryKeyConstraint("id", name="pk_missions"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_missions_chat", "missions", ["chat"])
    op.create_index("ix_missions_is_open", "missions", ["is_open"])
    op.create_table(
        "actions",
        sa.Column("id", ID, nullable=False),
        sa.Column("mission", ID, nullable=False),
        sa.Column("tool", sa.Text(), nullable=False),
        sa.Column("arguments", sa.JSON(), nullable=False),
        sa.Column("expires", sa.DateTime(timezone=True), nullable=False),
        sa.Column("fate", sa.Text(), nullable=False),
        sa.Column("shown_in", sa.JSON(), nullable=False),
        sa.Column("decider", sa.Text(), nullable=False),
        sa.Column("decider_name", sa.Text(), nullable=False),
        sa.Column("decided_in", sa.JSON()),
        sa.ForeignKeyConstraint(["mission"], ["missions.id"], name="fk_actions_mission"),
        sa.PrimaryKeyConstraint("id", name="pk_actions"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_actions_mission", "actions", ["mission"])
    op.create_index("ix_actions_fate", "actions", ["fate"])
