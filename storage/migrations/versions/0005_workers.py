"""What the intake knows of an entry, for a worker in another process."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("inbox", sa.Column("gathering", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("inbox", sa.Column("over_limit", sa.Float(), nullable=False, server_default="0"))
    op.add_column("inbox", sa.Column("revived", sa.Boolean(), nullable=False, server_default=sa.false()))
