"""Indexes that keep a turn, a tick and an erasure from reading what has piled up."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    unfinished = sa.text("event IS NOT NULL")
    op.drop_index("ix_inbox_state", "inbox")
    op.create_index(
        "ix_inbox_state",
        "inbox",
        ["state", "conversation"],
        sqlite_where=unfinished,
        postgresql_where=unfinished,
    )
    op.create_index("ix_inbox_received_at", "inbox", ["received_at"])
    op.drop_index("ix_messages_conversation", "messages")
    op.create_index("ix_messages_conversation", "messages", ["conversation", "platform_id"])
    op.create_index("ix_messages_parent", "messages", ["parent"])
