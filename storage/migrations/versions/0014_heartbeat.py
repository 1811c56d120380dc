"""Heartbeats with their drives, sources and events, and the sources' snapshots."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _moments(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.DateTime(timezone=True)) for name in names]


def _create(table: str, key: tuple[str, ...], *columns: sa.Column[Any]) -> None:
    op.create_table(
        table, *_required(sa.Text(), *key), *columns, sa.PrimaryKeyConstraint(*key, name=f"pk_{table}")
    )


def upgrade() -> None:
    _create(
        "heartbeats",
        ("chat",),
        *_required(sa.Text(), "platform", "conversation", "channel", "person", "name", "language", "zone"),
        *_required(sa.Text(), "quiet", "day", "instruction", "instructor"),
        *_required(sa.Boolean(), "private", "zone_is_fixed"),
        *_required(sa.Integer(), "seconds", "budget", "spent"),
        *_required(sa.BigInteger().with_variant(sa.Integer(), "sqlite"), "job"),
        *_moments("wakes", "stirs", "due"),
    )
    op.create_index("ix_heartbeats_due", "heartbeats", ["due"])
    _create(
        "heartbeat_drives",
        ("chat", "name"),
        *_required(sa.Integer(), "seconds"),
        *_required(sa.Text(), "need", "person"),
        *_moments("since"),
    )
    _create("heartbeat_sources", ("chat", "source"), *_required(sa.Text(), "person"))
    op.create_index("ix_heartbeat_sources_source", "heartbeat_sources", ["source"])
    _create(
        "heartbeat_events",
        ("chat", "kind", "source", "id"),
        *_required(sa.Text(), "text", "priority", "stage"),
        *_required(sa.DateTime(timezone=True), "at"),
        *_required(sa.Integer(), "times"),
        *_moments("told"),
    )
    op.create_index("ix_heartbeat_events_at", "heartbeat_events", ["at"])
    op.create_index("ix_heartbeat_events_chat", "heartbeat_events", ["chat", "stage"])
    _create(
        "heartbeat_snapshots",
        ("source",),
        *_required(sa.DateTime(timezone=True), "due"),
        *_required(sa.JSON(), "items", "seen"),
        *_moments("taken", "failed"),
    )
    op.create_index("ix_heartbeat_snapshots_due", "heartbeat_snapshots", ["due"])
