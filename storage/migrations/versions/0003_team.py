"""Shares, roles, approvals, comment threads, and digests for single persons."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MOMENT = sa.DateTime(timezone=True)


def _texts(*names: str, default: str | None = None) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text(), nullable=False, server_default=default) for name in names]


def upgrade() -> None:
    op.add_column("comments", sa.Column("parent", ID))
    for column in _texts(
        "resolved_by", "person", "assignee", "assignee_name", "place", "outside", default=""
    ):
        op.add_column("comments", column)
    with op.batch_alter_table("schedules") as schedules:
        schedules.add_column(*_texts("person", default=""))
        schedules.drop_constraint("pk_schedules", type_="primary")
        schedules.create_primary_key("pk_schedules", ["conversation", "person"])
    op.create_table(
        "shares",
        sa.Column("id", ID, nullable=False),
        sa.Column("document", ID, nullable=False),
        sa.Column("role", sa.Integer(), nullable=False),
        sa.Column("expires", MOMENT, nullable=False),
        sa.Column("code", sa.Text()),
        *_texts("origin", "offered_by", "chat", "taken_by", "language"),
        sa.ForeignKeyConstraint(["document"], ["documents.id"], name="fk_shares_document"),
        sa.PrimaryKeyConstraint("id", name="pk_shares"),
        sa.UniqueConstraint("code", name="uq_shares_code"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_shares_document", "shares", ["document"])
    op.create_index("ix_shares_chat", "shares", ["chat"])
    op.create_table(
        "roles",
        sa.Column("document", ID, nullable=False),
        *_texts("person"),
        sa.Column("role", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["document"], ["documents.id"], name="fk_roles_document"),
        sa.PrimaryKeyConstraint("document", "person", name="pk_roles"),
    )
    op.create_table(
        "approvals",
        sa.Column("id", ID, nullable=False),
        sa.Column("document", ID, nullable=False),
        sa.Column("section", sa.Integer()),
        sa.Column("at", MOMENT, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("lapsed_in", sa.Integer()),
        sa.Column("lapsed_at", MOMENT),
        *_texts("place", "person", "name", "state", "asker", "asker_name", "outside"),
        sa.ForeignKeyConstraint(["document"], ["documents.id"], name="fk_approvals_document"),
        sa.PrimaryKeyConstraint("id", name="pk_approvals"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_approvals_document", "approvals", ["document"])
    op.create_table(
        "members",
        *_texts("chat", "person", "name"),
        *_texts("handle", "language", default=""),
        sa.PrimaryKeyConstraint("chat", "person", name="pk_members"),
    )
    # Those who have worked on a chat's documents can be named at once.
    op.execute(
        "INSERT INTO members (chat, person, name) "
        "SELECT documents.chat, made.person, MAX(made.name) FROM documents JOIN ("
        "SELECT document, person, name FROM versions UNION SELECT document, person, name FROM proposals"
        ") AS made ON made.document = documents.id GROUP BY documents.chat, made.person"
    )
