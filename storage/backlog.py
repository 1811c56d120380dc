"""Counts the work that is not done yet, for the health endpoint and the doctor."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, func, or_, select, true

from storage.repositories.delivery import KEPT, UNFINISHED, WAITING
from storage.tables import inbox, jobs, outbox


@dataclass(frozen=True)
class Incoming:
    waiting: int  # those being answered too
    kept: int  # after a failure, or set aside
    oldest_seconds: float  # of those waiting


@dataclass(frozen=True)
class Outgoing:
    waiting: int
    set_aside: int


@dataclass(frozen=True)
class Unfinished:
    running: int
    stopped: int


@dataclass(frozen=True)
class Backlog:
    inbox: Incoming
    outbox: Outgoing
    jobs: Unfinished


def count_backlog(connection: Connection, now: datetime, platforms: Collection[str] = ()) -> Backlog:
    """For these platforms, or for all. It only reads, so another writer does not hold it up."""

    def counted(by: ColumnElement[bool], platform: ColumnElement[str]) -> tuple[int, int]:
        """The rows for which it is false, and those for which it is true."""
        query = select(func.count().filter(~by), func.count().filter(by))
        no, yes = connection.execute(query.where(platform.in_(platforms) if platforms else true())).one()
        return no, yes

    served = or_(*(inbox.c.event_key.startswith(f"{name}/") for name in platforms)) if platforms else true()
    states = connection.execute(
        select(inbox.c.state, func.count(), func.min(inbox.c.received_at))
        .where(UNFINISHED, inbox.c.state.in_([WAITING, KEPT]), served)
        .group_by(inbox.c.state)
    ).all()
    counts = {state: count for state, count, _ in states}
    oldest = next((since for state, _, since in states if state == WAITING), now)
    age = round(max((now - oldest).total_seconds(), 0), 1)
    return Backlog(
        Incoming(counts.get(WAITING, 0), counts.get(KEPT, 0), age),
        Outgoing(*counted(outbox.c.refusal.is_not(None), outbox.c.platform)),
        Unfinished(*counted(jobs.c.stopped, jobs.c.platform)),
    )
