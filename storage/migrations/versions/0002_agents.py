"""Jobs, the agents' notes, vectors, and objections among the comments."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("proposals", sa.Column("job", ID))
    op.add_column("proposals", sa.Column("warnings", sa.JSON()))
    op.add_column("comments", sa.Column("severity", sa.Text(), nullable=False, server_default=""))
    op.add_column("comments", sa.Column("proposal", ID))
    op.add_column("comments", sa.Column("kept", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("comments", sa.Column("resolved", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "notes",
        sa.Column("document", ID, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("note", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["document"], ["documents.id"], name="fk_notes_document"),
        sa.PrimaryKeyConstraint("document", "key", name="pk_notes"),
    )
    op.create_index("ix_notes_key", "notes", ["key"])
    op.create_table(
        "jobs",
        sa.Column("id", ID, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("platform", sa.Text(), nullable=False),
        sa.Column("address", sa.JSON(), nullable=False),
        sa.Column("person", sa.JSON(), nullable=False),
        sa.Column("subject", ID, nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Float(), nullable=False),
        sa.Column("preview", sa.Text()),
        sa.Column("stopped", sa.Boolean(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "vectors",
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("scope", "model", "digest", name="pk_vectors"),
    )
