"""The message tree."""

from collections.abc import Collection, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import Executable, Select, bindparam, insert, select, update

from core.conversation.records import Branch, History, Message
from core.events import Conversation
from storage.repository import AnyRow, Repository, from_row
from storage.tables import conversations, messages

_HEAD = select(conversations.c.head).where(conversations.c.key == bindparam("key"))
_later = messages.alias("later")
_PARENT = select(_later.c.parent).where(_later.c.id == bindparam("message"))


def _path_to_last_summary(start: Select[Any]) -> Executable:
    """Climbs from the head and stops at a summary, so its cost does not grow with the conversation."""
    path = select(messages).where(messages.c.id == start.scalar_subquery()).cte("path", recursive=True)
    path = path.union_all(select(messages).where(messages.c.id == path.c.parent, path.c.summary.is_(None)))
    return select(path).order_by(path.c.id)


_PATH, _PATH_BEFORE = _path_to_last_summary(_HEAD), _path_to_last_summary(_PARENT)


class SqlMessages(Repository):
    async def history(self, conversation: Conversation) -> History:
        return _history(list(await self._connection.execute(_PATH, {"key": conversation.key})))

    async def history_before(self, message: int) -> History:
        return _history(list(await self._connection.execute(_PATH_BEFORE, {"message": message})))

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
        head = await self._connection.scalar(_HEAD, {"key": conversation.key})
        for message in said:
            values = asdict(message) | {"conversation": conversation.key, "parent": head, "at": at}
            del values["id"]
            head = await self._connection.scalar(insert(messages).returning(messages.c.id), values)
        await self._upsert(conversations, key=conversation.key, head=head, wants_summary=wants_summary)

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


def _history(rows: list[AnyRow]) -> History:
    summary = rows.pop(0).summary if rows and rows[0].summary is not None else ""
    return History(summary, tuple(from_row(Message, row) for row in rows))
