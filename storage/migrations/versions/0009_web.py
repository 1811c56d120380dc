"""The web page."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "web_sessions",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("opened", sa.Boolean(), nullable=False),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("sender", sa.JSON(), nullable=False),
        sa.Column("conversation", sa.Text(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("expires", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_web_sessions"),
    )
    op.create_table(
        "web_requests",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("chat", sa.Text(), nullable=False),
        sa.Column("event_key", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("anchor", ID, nullable=False),
        sa.Column("head", ID),
        sa.Column("preview", sa.JSON()),
        sa.Column("file_name", sa.Text()),
        sa.Column("file", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("id", name="pk_web_requests"),
    )
    op.create_index("ix_web_requests_person", "web_requests", ["person", "chat"])
    op.create_table(
        "web_letters",
        sa.Column("number", ID, nullable=False),
        sa.Column("request", sa.Text(), nullable=False),
        sa.Column("head", ID),
        sa.Column("reply", sa.JSON(), nullable=False),
        sa.Column("file_name", sa.Text()),
        sa.Column("file", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("number", name="pk_web_letters"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_web_letters_request", "web_letters", ["request"])
