"""The message tree."""

from collections.abc import Collection, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, bindparam, insert, select, update

from core.conversation.records import Branch, History, Message, Node
from core.conversation.withholding import without
from core.events import Conversation
from storage.prepared import Prepared, given, upserting
from storage.repositories.base import from_row
from storage.repositories.trees import NODE, SqlTrees, is_id, tree_of
from storage.tables import conversations, messages

_HEAD = select(conversations.c.head).where(conversations.c.key == bindparam("key"))
_later = messages.alias("later")
_MESSAGE = bindparam("message", type_=messages.c.id.type)
_PARENT = select(_later.c.parent).where(_later.c.id == _MESSAGE)
_SAID = ("role", "text", "author", "author_name", "platform_id")  # in the order of a Message's fields


def _path_to_last_summary(start: ColumnElement[Any]) -> Prepared:
    """Climbs from the head and stops at a summary, so its cost does not grow with the conversation."""
    step = select(*messages.c[*_SAID, "id", "summary", "withheld", "parent"])
    path = step.where(messages.c.id == start).cte("path", recursive=True)
    path = path.union_all(step.where(messages.c.id == path.c.parent, path.c.summary.is_(None)))
    return Prepared(select(*path.c[*_SAID, "id", "summary", "withheld"]))


def _adding(neighbour: ColumnElement[Any], parent: ColumnElement[Any]) -> Prepared:
    """The new message joins its neighbour's tree, if they are of one conversation."""
    tree = select(tree_of(_later)).where(_later.c.id == neighbour, _later.c.conversation == bindparam("key"))
    above = select(parent).where(_later.c.id == neighbour)
    values = {"conversation": bindparam("key"), "parent": above.scalar_subquery(), **given(*_SAID, "at")}
    return Prepared(insert(messages).values(tree=tree.scalar_subquery(), **values).returning(messages.c.id))


_PATH = _path_to_last_summary(_HEAD.scalar_subquery())
_PATH_BEFORE = _path_to_last_summary(_PARENT.scalar_subquery())
_PATH_THROUGH = _path_to_last_summary(_MESSAGE)
_ADD_AT_HEAD = _adding(_HEAD.scalar_subquery(), _later.c.id)
_ADD_BELOW, _ADD_BESIDE = _adding(_MESSAGE, _later.c.id), _adding(_MESSAGE, _later.c.parent)
_MOVE_HEAD = upserting(conversations)


class SqlMessages(SqlTrees):
    async def history(self, conversation: Conversation) -> History:
        return _history(await self._connection.run(_PATH, key=conversation.key))

    async def history_before(self, message: int) -> History:
        return _history(await self._connection.run(_PATH_BEFORE, message=message))

    async def history_through(self, message: int) -> History:
        return _history(await self._connection.run(_PATH_THROUGH, message=message))

    async def head(self, conversation: Conversation) -> int | None:
        head: int | None = await self._connection.scalar(_HEAD, {"key": conversation.key})
        return head

    async def has_begun(self, conversation: Conversation) -> bool:
        return bool(await self._rows(_HEAD.params(key=conversation.key)))

    async def node(self, conversation: Conversation, message: int) -> Node | None:
        query = NODE.where(messages.c.id == message, messages.c.conversation == conversation.key)
        rows = await self._rows(query) if is_id(message) else []
        return from_row(Node, rows[0]) if rows else None

    async def answers_near(self, conversation: Conversation, at: datetime, each_side: int) -> list[Node]:
        c = messages.c
        answers = NODE.where(c.conversation == conversation.key, c.platform_id == "", c.role == "assistant")
        rows = await self._rows(answers.where(c.at <= at).order_by(c.id.desc()).limit(each_side))
        rows += await self._rows(answers.where(c.at > at).order_by(c.id).limit(each_side))
        return sorted((from_row(Node, row) for row in rows), key=lambda one: (abs(one.at - at), -one.id))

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

    async def go_on_from(self, conversation: Conversation, message: int) -> None:
        await self._upsert(conversations, key=conversation.key, head=message, wants_summary=False)

    async def branches(self, conversation: Conversation) -> list[Branch]:
        query = select(messages.c.id, messages.c.parent).where(messages.c.conversation == conversation.key)
        ending_at: dict[int, tuple[int, int]] = {}
        for row in await self._rows(query.order_by(messages.c.id)):
            first, length = ending_at.pop(row.parent, (row.id, 0))
            ending_at[row.id] = (first, length + 1)
        head = await self.head(conversation)
        found = (Branch(first, last, length, last == head) for last, (first, length) in ending_at.items())
        return sorted(found, key=lambda branch: branch.first)

    async def append(
        self,
        conversation: Conversation,
        said: Sequence[Message],
        at: datetime,
        *,
        wants_summary: bool,
        below: int | None = None,
        beside: int | None = None,
    ) -> int | None:
        key, link = conversation.key, self._connection
        statement = _ADD_BESIDE if beside else _ADD_AT_HEAD if below is None else _ADD_BELOW
        head = (beside or below) if said else await self.head(conversation)
        for message in said:
            values = {name: getattr(message, name) for name in _SAID}
            [[head]] = await link.run(statement, key=key, message=head, at=at, **values)
            statement = _ADD_BELOW
        await link.run(_MOVE_HEAD, key=key, head=head, wants_summary=wants_summary)
        return head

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
    said = (Message(row.role, without(row.text, row.withheld), *row[2:-2]) for row in rows)
    return History(summary, tuple(said))
