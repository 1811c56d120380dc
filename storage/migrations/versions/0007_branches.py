"""Each message's tree, and names for conversations."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# A root with the platform's id of an earlier root is an edit of it, and so of the same tree.
_PLACE = """
WITH RECURSIVE placed (id, tree) AS (
    SELECT id, CASE WHEN platform_id = '' THEN id ELSE (
        SELECT min(other.id) FROM messages other
        WHERE other.conversation = root.conversation AND other.platform_id = root.platform_id
    ) END
    FROM messages root WHERE parent IS NULL
    UNION ALL
    SELECT child.id, placed.tree FROM placed JOIN messages child ON child.parent = placed.id
)
UPDATE messages SET tree = placed.tree
FROM placed WHERE placed.id = messages.id AND placed.tree <> placed.id
"""


def upgrade() -> None:
    op.add_column("messages", sa.Column("tree", sa.BigInteger().with_variant(sa.Integer(), "sqlite")))
    op.add_column("messages", sa.Column("title", sa.Text()))
    op.add_column("messages", sa.Column("titled_by", sa.Text()))
    op.execute(_PLACE)
    later, first = sa.text("tree IS NOT NULL"), sa.text("tree IS NULL")
    op.create_index(
        "ix_messages_tree", "messages", ["tree", "id"], sqlite_where=later, postgresql_where=later
    )
    op.create_index(
        "ix_messages_firsts",
        "messages",
        ["conversation"],
        sqlite_where=first,
        postgresql_where=first,
        postgresql_ops={"conversation": "text_pattern_ops"},
    )
