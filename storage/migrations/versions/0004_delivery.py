"""Tries and edits in the inbox, and chats that have moved or shut the bot out."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("inbox", sa.Column("tries", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("inbox", sa.Column("message", sa.Text(), nullable=False, server_default=""))
    op.add_column("inbox", sa.Column("digest", sa.Text(), nullable=False, server_default=""))
    op.create_index("ix_inbox_conversation", "inbox", ["conversation", "message"])
    op.create_table(
        "chats",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("now_at", sa.Text(), nullable=False),
        sa.Column("shut_out", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_chats"),
    )
