"""Memory."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "memories",
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("birth", sa.Text(), nullable=False),
        sa.Column("revision", _ID, nullable=False),
        sa.PrimaryKeyConstraint("scope", name="pk_memories"),
    )
    op.create_table(
        "facts",
        sa.Column("id", _ID, nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("revision", _ID, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True)),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("author_name", sa.Text(), nullable=False),
        sa.Column("conversation", sa.Text(), nullable=False),
        sa.Column("platform_id", sa.Text(), nullable=False),
        sa.Column("message", _ID),
        sa.Column("names", sa.JSON(), nullable=False),
        sa.Column("relations", sa.JSON(), nullable=False),
        sa.Column("sources", sa.JSON(), nullable=False),
        sa.Column("successor", _ID),
        sa.Column("chore", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_facts"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_facts_revision", "facts", ["scope", "revision"])
    op.create_index("ix_facts_kind", "facts", ["scope", "kind"])
    op.create_index("ix_facts_platform_id", "facts", ["conversation", "platform_id"])
    _partial_index("ix_facts_chore", "facts", ["scope", "chore"], "chore > 0")
    _partial_index("ix_facts_successor", "facts", ["successor"], "successor IS NOT NULL")
    op.create_table(
        "fact_uses",
        sa.Column("fact", _ID, nullable=False),
        sa.Column("answer", _ID, nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("fact", "answer", name="pk_fact_uses"),
    )
    op.add_column("messages", sa.Column("withheld", sa.Text()))
    op.add_column("messages", sa.Column("is_read", sa.Boolean()))
    _partial_index("ix_messages_unread", "messages", ["conversation"], "is_read IS NULL AND role = 'user'")


def _partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where))
