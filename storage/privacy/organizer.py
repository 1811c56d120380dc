"""Reminders, tasks and hypotheses in an export and an erasure."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import ColumnElement, Executable, Table, select, union

from storage.privacy.echoes import Echoes
from storage.privacy.erasure import Erasure
from storage.privacy.trail import Trail, within
from storage.tables import outbox
from storage.tables.organizer import evidence, hypotheses, reminders, tasks

_TABLES = (reminders, tasks, evidence, hypotheses)


def _theirs(table: Table, trail: Trail) -> ColumnElement[bool]:
    return (table.c.person == trail.key) | trail.private(table.c.chat)


def _exported(table: Table, trail: Trail) -> Executable:
    return select(table).where(_theirs(table, trail)).order_by(*table.primary_key)


def _drop(table: Table, it: Erasure) -> None:
    it.drop(table, _theirs(table, it.trail))


def _reminders(it: Erasure) -> None:
    """It comes first, and also drops the unsent replies in groups that repeat any of these texts."""
    texts = union(*(select(table.c.text).where(table.c.person == it.trail.key) for table in _TABLES))
    echoes, c = Echoes(it.connection.scalars(texts)), outbox.c
    unsent = select(c.number, c.reply).where(within(it.trail.chats, c.conversation))
    for number, reply in it.connection.execute(unsent).all():
        if echoes.are_in("".join(span["text"] for span in reply["text"]["spans"])):
            it.drop(outbox, c.number == number)
    _drop(reminders, it)


def _hypotheses(it: Erasure) -> None:
    """One that others have brought evidence for stays, without its words."""
    c = hypotheses.c
    weighed = select(evidence.c.number).where(evidence.c.chat == c.chat, evidence.c.hypothesis == c.number)
    it.drop(hypotheses, _theirs(hypotheses, it.trail) & ~weighed.exists())
    it.change(hypotheses, c.person == it.trail.key, text=it.mark, message="")
    it.unname(c.person, c.name)


EXPORTED: dict[Table, Callable[[Trail], Executable] | None] = {
    one: partial(_exported, one) for one in _TABLES
}
ERASURES: dict[Table, Callable[[Erasure], None]] = {
    reminders: _reminders,
    tasks: partial(_drop, tasks),
    evidence: partial(_drop, evidence),
    hypotheses: _hypotheses,
}
