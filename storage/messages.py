"""The message tree."""

from collections.abc import Collection, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, insert, select, update

from core.conversation.records import Branch, History, Message
from core.events import Conversation
from storage.prepared import Prepared, given, upserting
from storage.repository import Repository, from_row
from storage.tables import conversations, messages

_HEAD = select(conversations.c.head).where(conversations.c.key == bindparam("key"))
_later = messages.alias("later")
_PARENT = select(_later.c.parent).where(_later.c.id == bindparam("message"))
_SAID = ("role", "text", "author", "author_name", "platform_id")  # in the order of a Message's fields


def _path_to_last_summary(start: Select[Any]) -> Prepared:
    """Climbs from the head and stops at a summary, so its cost does not grow with the conversation."""
    step = select(*messages.c[*_SAID, "id", "summary", "parent"])
    path = step.where(messages.c.id == start.scalar_subquery()).cte("path", recursive=True)
    path = path.union_all(step.where(messages.c.id == path.c.parent, path.c.summary.is_(None)))
    return Prepared(select(*path.c[*_SAID, "id", "summary"]))


def _adding(parent: ColumnElement[Any]) -> Prepared:
    values = {**given(*_SAID, "at"), "conversation": bindparam("key"), "parent": parent}
    return Prepared(insert(messages).values(values).returning(messages.c.id))


_PATH, _PATH_BEFORE = _path_to_last_summary(_HEAD), _path_to_last_summary(_PARENT)
_ADD_AT_HEAD, _ADD_BELOW = _adding(_HEAD.scalar_subquery()), _adding(bindparam("parent"))
_MOVE_HEAD = upserting(conversations)


class SqlMessages(Repository):
    async def history(self, conversation: Conversation) -> History:
        return _history(await self._connection.run(_PATH, key=conversation.key))

    async def history_before(self, message: int) -> History:
        return _history(await self._connection.run(_PATH_BEFORE, message=message))

    async def written(self, conversation: Conversation, platform_id: str) -> Message | None:
        query = select(messages).where(
            messages.c.conversation == conversation.key,
            messages.c.platform_id == platform_id,
            messages.c.role == "user",
        )
        rows = await self._rows(query.order_by(messages.c.id.desc()).limit(1))
        return from_row(Message, rows[0]) if rows else None

    async def get(self, ids: Collection[int]) -> dict[int, Message]:
        rows = await self._rows(select(messages).where(messages.c.id.in_(list(ids))))
        return {row.id: from_row(Message, row) for row in rows}

    async def fork_before(self, conversation: Conversation, message: int) -> None:
        parent = await self._connection.scalar(_PARENT, {"message": message})
        await self._upsert(conversations, key=conversation.key, head=parent, wants_summary=False)

    async def go_on_from(self, conversation: Conversation, message: int) -> None:
        await self._upsert(conversations, key=conversation.key, head=message, wants_summary=False)

    async def branches(self, conversation: Conversation) -> list[Branch]:
        query = select(messages.c.id, messages.c.parent).where(messages.c.conversation == conversation.key)
        ending_at: dict[int, tuple[int, int]] = {}
        for row in await self._rows(query.order_by(messages.c.id)):
            first, length = ending_at.pop(row.parent, (row.id, 0))
            ending_at[row.id] = (first, length + 1)
        head = await self._connection.scalar(_HEAD, {"key": conversation.key})
        found = (Branch(first, last, length, last == head) for last, (first, length) in ending_at.items())
        return sorted(found, key=lambda branch: branch.first)

    async def append(
        self, conversation: Conversation, said: Sequence[Message], at: datetime, *, wants_summary: bool
    ) -> None:
        key, link = conversation.key, self._connection
        head = None if said else await link.scalar(_HEAD, {"key": key})
        for message in said:
            values = {name: getattr(message, name) for name in _SAID}
            statement = _ADD_AT_HEAD if head is None else _ADD_BELOW
            [[head]] = await link.run(statement, key=key, parent=head, at=at, **values)
        await link.run(_MOVE_HEAD, key=key, head=head, wants_summary=wants_summary)

    async def start_afresh(self, conversation: Conversation) -> None:
        await self._upsert(conversations, key=conversation.key, head=None, wants_summary=False)

    async def summarize(self, through: int, summary: str) -> None:
        await self._changed(update(messages).where(messages.c.id == through).values(summary=summary))

    async def wanting_summary(self) -> list[Conversation]:
        rows = await self._rows(select(conversations.c.key).where(conversations.c.wants_summary))
        return [Conversation.from_key(row.key) for row in rows]

    async def want_no_summary(self, conversation: Conversation) -> None:
        statement = update(conversations).where(conversations.c.key == conversation.key)
        await self._changed(statement.values(wants_summary=False))


def _history(rows: list[Any]) -> History:
    rows.sort(key=attrgetter("id"))
    summary = rows.pop(0).summary if rows and rows[0].summary is not None else ""
    return History(summary, tuple(Message(*row[:-1]) for row in rows))
