"""What the models have cost."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import fields
from datetime import date
from itertools import islice
from typing import Any

from sqlalchemy import Dialect, Executable, cast, delete, func, select

from core.usage.records import NO_CHAT, Heading, Spent
from storage.prepared import insert_for
from storage.repositories.base import Repository
from storage.tables import members
from storage.tables.usage import usage

_SUMS = [field.name for field in fields(Spent)]
_AT_ONCE = 500  # rows, for the limit on a statement's parameters


def adding(dialect: Dialect, rows: list[dict[str, Any]]) -> Executable:
    """The database does the sum, so workers cannot overwrite each other."""
    statement = insert_for(dialect, usage).values(rows)
    more = {name: usage.c[name] + statement.excluded[name] for name in _SUMS}
    return statement.on_conflict_do_update(index_elements=list(usage.primary_key), set_=more)


class SqlUsage(Repository):
    async def add(self, sums: Mapping[tuple[date, Heading], Spent]) -> None:
        items = iter(sums.items())
        while batch := list(islice(items, _AT_ONCE)):
            # An erasure takes away a private chat's only member, and may have come since these calls.
            chats = {heading.chat for (_, heading), _ in batch}
            peopled = select(members.c.chat).where(members.c.chat.in_(chats)).distinct()
            known = {row.chat for row in await self._rows(peopled)}
            merged: defaultdict[tuple[date, Heading], Spent] = defaultdict(Spent)
            for (day, heading), spent in batch:
                merged[day, heading if heading.chat in known else heading._replace(chat=NO_CHAT)] += spent
            rows = [{"day": str(day), **one._asdict(), **vars(spent)} for (day, one), spent in merged.items()]
            await self._changed(adding(self._connection.dialect, rows))

    async def between(self, first: date, last: date, chat: str | None) -> dict[Heading, Spent]:
        heading = [usage.c[name] for name in Heading._fields]
        sums = (cast(func.sum(usage.c[name]), usage.c[name].type) for name in _SUMS)
        query = select(*heading, *sums).where(usage.c.day.between(str(first), str(last))).group_by(*heading)
        rows = await self._rows(query if chat is None else query.where(usage.c.chat == chat))
        return {Heading(*row[: len(heading)]): Spent(*row[len(heading) :]) for row in rows}

    async def forget_before(self, day: date) -> None:
        await self._changed(delete(usage).where(usage.c.day < str(day)))
