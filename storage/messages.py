"""The message tree."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import Executable, bindparam, insert, select, update

from core.conversation.records import History, Message
from core.events import Conversation
from storage.repository import Repository, from_row
from storage.tables import conversations, messages

_HEAD = select(conversations.c.head).where(conversations.c.key == bindparam("key"))


def _path_to_last_summary() -> Executable:
    """Climbs from the head and stops at a summary, so its cost does not grow with the conversation."""
    path = select(messages).where(messages.c.id == _HEAD.scalar_subquery()).cte("path", recursive=True)
    path = path.union_all(select(messages).where(messages.c.id == path.c.parent, path.c.summary.is_(None)))
    return select(path).order_by(path.c.id)


_PATH = _path_to_last_summary()


class SqlMessages(Repository):
    async def history(self, conversation: Conversation) -> History:
        rows = list(await self._connection.execute(_PATH, {"key": conversation.key}))
        summary = rows.pop(0).summary if rows and rows[0].summary is not None else ""
        return History(summary, tuple(from_row(Message, row) for row in rows))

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
