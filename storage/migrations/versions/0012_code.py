"""The code team's runs."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "code_runs",
        sa.Column("id", ID, nullable=False),
        sa.Column("conversation", sa.Text(), nullable=False),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("repository", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("branch", sa.Text(), nullable=False),
        sa.Column("base", sa.Text(), nullable=False),
        sa.Column("commit", sa.Text(), nullable=False),
        sa.Column("verdict", sa.Text(), nullable=False),
        sa.Column("mergeable", sa.Boolean(), nullable=False),
        sa.Column("escalated", sa.Boolean(), nullable=False),
        sa.Column("showings", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Float(), nullable=False),
        sa.Column("usage", sa.JSON(), nullable=False),
        sa.Column("history", sa.JSON(), nullable=False),
        sa.Column("decision", sa.JSON(), nullable=False),
        sa.Column("job", ID, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_code_runs"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "code_papers",
        sa.Column("run", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("paper", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["code_runs.id"], name="fk_code_papers_run"),
        sa.PrimaryKeyConstraint("run", "name", name="pk_code_papers"),
    )
    op.create_table(
        "code_checkpoints",
        sa.Column("run", ID, nullable=False),
        sa.Column("space", sa.Text(), nullable=False),
        sa.Column("checkpoint", sa.Text(), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("value", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["code_runs.id"], name="fk_code_checkpoints_run"),
        sa.PrimaryKeyConstraint("run", "space", "checkpoint", "task", "position", name="pk_code_checkpoints"),
    )
