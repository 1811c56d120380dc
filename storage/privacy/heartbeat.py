"""The heartbeat, in an export and an erasure."""

from collections.abc import Callable

from sqlalchemy import ColumnElement, Executable, Table, select

from core.heartbeat.records import Stage
from storage.privacy.erasure import Erasure
from storage.privacy.trail import Trail
from storage.tables import jobs
from storage.tables.delegation import missions
from storage.tables.heartbeat import drives, followings, heartbeats, signals, snapshots

_h, _s = heartbeats.c, signals.c


def _theirs(table: Table, trail: Trail) -> ColumnElement[bool]:
    return (table.c.person == trail.key) | trail.private(table.c.chat)


def _in_their_keeping(table: Table, trail: Trail) -> ColumnElement[bool]:
    return table.c.chat.in_(select(_h.chat).where(_theirs(heartbeats, trail)))


def _signals(it: Erasure) -> None:
    """A group's may name or quote them. What it has been told is dropped before the model reads it."""
    it.drop(signals, _in_their_keeping(signals, it.trail))
    theirs = _s.chat.in_(it.trail.chats)
    it.change(signals, theirs & (_s.stage == Stage.TOLD), stage=Stage.DONE, text="")
    for text in it.connection.scalars(select(_s.text).where(theirs, _s.stage == Stage.WAITING)).all():
        if it.echoes.are_in(text):
            it.change(signals, theirs & (_s.text == text), stage=Stage.DONE, text="")


def _settings(table: Table) -> Callable[[Erasure], None]:
    return lambda it: it.drop(table, _theirs(table, it.trail) | _in_their_keeping(table, it.trail))


def _heartbeats(it: Erasure) -> None:
    """What a waking has handed to the model, or to a sub-agent, may name or quote them too."""
    handed = select(missions.c.id, missions.c.order).where(missions.c.chat.in_(it.trail.chats))
    for mission, order in it.connection.execute(handed).all():
        if order.get("material"):
            it.change(missions, missions.c.id == mission, order=order | {"material": ""})
    it.drop(jobs, jobs.c.id.in_(select(_h.job).where(_h.chat.in_(it.trail.chats))))
    it.drop(heartbeats, _theirs(heartbeats, it.trail))
    it.change(heartbeats, _h.instructor == it.trail.key, instruction="", instructor="")


EXPORTED: dict[Table, Callable[[Trail], Executable] | None] = {
    heartbeats: lambda trail: select(heartbeats).where(
        _theirs(heartbeats, trail) | (_h.instructor == trail.key)
    ),
    drives: lambda trail: select(drives).where(_theirs(drives, trail)),
    followings: lambda trail: select(followings).where(_theirs(followings, trail)),
    signals: lambda trail: select(signals).where(trail.private(_s.chat), _s.stage != Stage.DONE),
    snapshots: None,
}
ERASURES: dict[Table, Callable[[Erasure], None]] = {
    signals: _signals,
    drives: _settings(drives),
    followings: _settings(followings),
    snapshots: lambda it: it.drop(snapshots, snapshots.c.source.not_in(select(followings.c.source))),
    heartbeats: _heartbeats,
}
