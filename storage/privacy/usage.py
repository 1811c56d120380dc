"""What the models have cost, in an export and an erasure. Only a private chat's sums are a person's."""

from collections.abc import Callable

from sqlalchemy import Executable, Table, select

from core.usage.records import NO_CHAT
from storage.privacy.erasure import Erasure
from storage.privacy.trail import Trail
from storage.repositories.usage import adding
from storage.tables.usage import usage


def _exported(trail: Trail) -> Executable:
    return select(usage).where(trail.private(usage.c.chat)).order_by(*usage.primary_key)


def _erase(it: Erasure) -> None:
    """The money was spent all the same, so it stays in the totals, under no chat."""
    for row in it.connection.execute(_exported(it.trail)).mappings().all():
        it.connection.execute(adding(it.connection.dialect, [{**row, "chat": NO_CHAT}]))
    it.drop(usage, it.trail.private(usage.c.chat))


EXPORTED: dict[Table, Callable[[Trail], Executable] | None] = {usage: _exported}
ERASURES: dict[Table, Callable[[Erasure], None]] = {usage: _erase}
