"""Sub-agents, and the actions that wait for an owner, in an export and an erasure."""

from collections.abc import Callable

from sqlalchemy import ColumnElement, Executable, Table, select

from storage import tables as t
from storage.privacy.erasure import Erasure
from storage.privacy.trail import Trail
from storage.tables.delegation import actions, missions

_a, _m = actions.c, missions.c


def _theirs(trail: Trail) -> ColumnElement[bool]:
    return (_m.starter == trail.key) | trail.private(_m.chat)


def _of_their_missions(trail: Trail) -> ColumnElement[bool]:
    return _a.mission.in_(select(_m.id).where(_theirs(trail)))


def _actions(it: Erasure) -> None:
    """A decision on somebody else's action stays, without the name or the chats that it was shown in."""
    it.drop(actions, _of_their_missions(it.trail))
    it.change(actions, _a.decider == it.trail.key, decided_in=None)
    it.unname(_a.decider, _a.decider_name)
    platform, _, number = it.trail.key.partition(":")
    for action, chats in it.connection.execute(select(_a.id, _a.shown_in)).all():
        kept = [chat for chat in chats if not (chat.startswith(f"{platform}/") and f"/{number}/" in chat)]
        if kept != chats:
            it.change(actions, _a.id == action, shown_in=kept)


def _missions(it: Erasure) -> None:
    it.drop(t.jobs, t.jobs.c.id.in_(select(_m.job).where(_theirs(it.trail), _m.is_open)))
    it.drop(missions, _theirs(it.trail))


def _exported_actions(trail: Trail) -> Executable:
    columns = (column for column in _a if column.name not in ("shown_in", "decided_in"))
    return select(*columns).where(_of_their_missions(trail) | (_a.decider == trail.key)).order_by(_a.id)


EXPORTED: dict[Table, Callable[[Trail], Executable] | None] = {
    missions: lambda trail: select(missions).where(_theirs(trail)).order_by(_m.id),
    actions: _exported_actions,
}
ERASURES: dict[Table, Callable[[Erasure], None]] = {actions: _actions, missions: _missions}
