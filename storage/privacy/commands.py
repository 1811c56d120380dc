"""Stored commands in an export and an erasure."""

from collections.abc import Callable

from sqlalchemy import Executable, Table, select

from storage import tables as t
from storage.privacy.erasure import Erasure
from storage.privacy.trail import Trail

_c = t.stored_commands.c


def _exported(trail: Trail) -> Executable:
    theirs = (_c.author == trail.key) | (trail.private(_c.scope) & (_c.name != ""))
    return select(t.stored_commands).where(theirs).order_by(_c.scope, _c.name)


def _erase(it: Erasure) -> None:
    """Those that others use stay without their author's name, as a shared document's versions do."""
    it.drop(t.stored_commands, it.trail.private(_c.scope))
    it.unname(_c.author, _c.author_name)


EXPORTED: dict[Table, Callable[[Trail], Executable] | None] = {t.stored_commands: _exported}
ERASURES: dict[Table, Callable[[Erasure], None]] = {t.stored_commands: _erase}
