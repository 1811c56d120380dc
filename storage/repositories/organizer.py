"""Tasks, reminders and hypotheses."""

from collections.abc import Collection
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Table, bindparam, delete, false, func, or_, select, true

from core.events import Conversation
from core.organizer.records import Evidence, Hypothesis, Item, Kind, Option, Reminder, Task
from storage.prepared import Prepared
from storage.repositories.base import AnyRow, Repository, from_json, from_row, to_json
from storage.tables.organizer import evidence, hypotheses, reminders, tasks

T = TypeVar("T")

_TABLES: dict[type, Table] = {Reminder: reminders, Task: tasks, Hypothesis: hypotheses, Evidence: evidence}
_r = reminders.c


@cache
def _due_on(platforms: tuple[str, ...], limit: int) -> Prepared:
    """It runs every second."""
    served = or_(false(), *(_r.platform == one for one in platforms))
    return Prepared(select(reminders).where(_r.due <= bindparam("now"), served).order_by(_r.due).limit(limit))


class SqlOrganizer(Repository):
    async def put(self, item: Item | Evidence) -> None:
        values = dict(vars(item))
        if isinstance(item, Reminder):
            values["platform"] = Conversation.from_key(item.chat).platform
            values["options"] = [to_json(one) for one in item.options]
        await self._upsert(_TABLES[type(item)], **values)

    async def get(self, kind: type[Kind], chat: str, number: int) -> Kind | None:
        return next(iter(await self._find(kind, chat, _TABLES[kind].c.number == number)), None)

    async def made_by(self, kind: type[Kind], chat: str, message: str) -> Kind | None:
        return next(iter(await self._find(kind, chat, _TABLES[kind].c.message == message)), None)

    async def remove(self, item: Item) -> None:
        table = _TABLES[type(item)]
        await self._changed(delete(table).filter_by(chat=item.chat, number=item.number))
        if isinstance(item, Hypothesis):
            await self._changed(delete(evidence).filter_by(chat=item.chat, hypothesis=item.number))

    async def reminders(self, chat: str, person: str) -> list[Reminder]:
        return await self._find(
            Reminder, chat, (_r.person == person) & (_r.due.is_not(None) | _r.asked.is_not(None))
        )

    async def question(self, conversation: Conversation, person: str, since: datetime) -> Reminder | None:
        chat = conversation.whole_chat.key
        here = _r.conversation.in_([conversation.key, chat])
        asked = await self._find(Reminder, chat, (_r.person == person) & (_r.asked >= since) & here)
        return max(asked, key=lambda one: (one.asked, one.number), default=None)

    async def last_fired(self, chat: str, person: str) -> Reminder | None:
        fired = await self._find(Reminder, chat, (_r.person == person) & _r.fired.is_not(None) & ~_r.closed)
        return max(fired, key=lambda one: (one.fired, one.number), default=None)

    async def due(self, now: datetime, platforms: Collection[str], limit: int) -> list[Reminder]:
        rows = await self._connection.run(_due_on(tuple(platforms), limit), now=now)
        return [_read(Reminder, row) for row in rows]

    async def forget_spent(self, chat: str, before: datetime) -> None:
        is_old = func.coalesce(_r.asked, _r.fired, _r.at) < before
        await self._changed(delete(reminders).where(_r.chat == chat, _r.due.is_(None), is_old))

    async def tasks(self, chat: str, *, done: bool | None = False) -> list[Task]:
        is_open = tasks.c.done.is_(None)
        return await self._find(Task, chat, true() if done is None else ~is_open if done else is_open)

    async def hypotheses(self, chat: str) -> list[Hypothesis]:
        return await self._find(Hypothesis, chat, true())

    async def evidence(self, chat: str, hypothesis: int | None = None) -> list[Evidence]:
        return await self._find(Evidence, chat, evidence.c.hypothesis == hypothesis if hypothesis else true())

    async def anything_due(self, chat: str, until: datetime) -> bool:
        task = select(tasks.c.chat).where(tasks.c.chat == chat, tasks.c.done.is_(None), tasks.c.due <= until)
        reminder = select(_r.chat).where(_r.chat == chat, _r.due <= until)
        return bool(await self._connection.scalar(select(task.exists() | reminder.exists())))

    async def _find(self, kind: type[T], chat: str, condition: ColumnElement[bool]) -> list[T]:
        table = _TABLES[kind]
        query = select(table).where(table.c.chat == chat, condition).order_by(*table.primary_key)
        return [_read(kind, row) for row in await self._rows(query)]


def _read(kind: type[T], row: AnyRow) -> T:
    special: dict[str, Any] = {}
    if kind is Reminder:
        special["options"] = tuple(from_json(Option, one) for one in row.options)
    elif kind is Task:
        special["needs"] = tuple(row.needs)
    return from_row(kind, row, **special)
