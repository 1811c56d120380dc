"""A chat's conversations, each a tree of messages. Its first message stands for it, and carries its name."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Select, func, select, update

from core.conversation.finding import passage_with
from core.conversation.records import Node, Tree, own_words
from core.events import Conversation
from core.richtext import excerpt
from storage.repositories.base import Repository, from_row
from storage.tables import conversations, messages

SEARCHED_AT_ONCE = 20  # trees

NODE = select(*messages.c["id", "parent", "role", "author_name", "at", "text"])
_later = messages.alias("later")
_OF_TREE = _later.c.tree == messages.c.id
_NEWEST = select(func.max(_later.c.id)).where(_OF_TREE).correlate(messages)
_LAST = func.coalesce(_NEWEST.scalar_subquery(), messages.c.id)


def tree_of(rows: FromClause) -> ColumnElement[Any]:
    return func.coalesce(rows.c.tree, rows.c.id)


class SqlTrees(Repository):
    async def trees(self, chat: Conversation, words: str = "", most: int = 50, skip: int = 0) -> list[Tree]:
        latest = self._firsts(chat).order_by(_LAST.desc())
        if not words.strip():
            return await self._described(await self._ids(latest.limit(most).offset(skip)))
        ids, found = await self._ids(latest), dict[int, str]()
        for start in range(0, len(ids), SEARCHED_AT_ONCE):
            texts = await self._texts(ids[start : start + SEARCHED_AT_ONCE])
            found |= await asyncio.to_thread(_passages, words.strip(), texts)
            if len(found) >= skip + most:
                break
        trees = await self._described([one for one in ids if one in found][skip : skip + most])
        return [replace(tree, found=found[tree.id]) for tree in trees]

    async def tree(self, chat: Conversation, message: int) -> Tree | None:
        if not is_id(message):
            return None
        holding = await self._described(
            await self._ids(select(tree_of(messages)).where(messages.c.id == message))
        )
        return next((one for one in holding if one.conversation.whole_chat == chat.whole_chat), None)

    async def firsts(self, chat: Conversation) -> list[int]:
        return sorted(await self._ids(self._firsts(chat)))

    async def nodes(self, tree: Tree, after: int = 0) -> list[Node]:
        first = NODE.where(messages.c.id == tree.id, messages.c.id > after)
        rest = NODE.where(messages.c.tree == tree.id, messages.c.id > after).order_by(messages.c.id)
        # A parent older than the tree is the answer that a thread was begun under.
        return [
            from_row(Node, row, parent=row.parent if (row.parent or 0) >= tree.id else None)
            for row in await self._rows(first) + await self._rows(rest)
        ]

    async def rename(self, tree: Tree, title: str, by: str = "") -> None:
        named = update(messages).where(messages.c.id == tree.id)
        await self._changed(named.values(title=title or None, titled_by=by if title else None))

    def _firsts(self, chat: Conversation) -> Select[Any]:
        within = self._in_chat(messages.c.conversation, chat.whole_chat.key)
        return select(messages.c.id).where(messages.c.tree.is_(None), within)

    async def _ids(self, query: Select[Any]) -> list[int]:
        return [row[0] for row in await self._rows(query)]

    async def _texts(self, ids: Sequence[int]) -> dict[int, list[str]]:
        c, texts = messages.c, defaultdict[int, list[str]](list)
        query = select(tree_of(messages), c.text, c.title).where(c.id.in_(ids) | c.tree.in_(ids))
        for tree, text, title in await self._rows(query.order_by(c.id)):
            texts[tree] += [title, text] if title else [text]
        return texts

    async def _described(self, ids: Sequence[int]) -> list[Tree]:
        last, head = messages.alias("last"), messages.alias("head")
        query = (
            select(
                *messages.c["id", "conversation", "title", "text"],
                select(func.count()).where(_OF_TREE).scalar_subquery().label("later"),
                last.c.id.label("last"),
                last.c.at,
                head.c.id.label("head"),
            )
            .select_from(messages)
            .join(last, last.c.id == _LAST)
            .outerjoin(conversations, conversations.c.key == messages.c.conversation)
            .outerjoin(head, (head.c.id == conversations.c.head) & (tree_of(head) == messages.c.id))
            .where(messages.c.id.in_(ids))
        )
        return [
            Tree(
                row.id,
                Conversation.from_key(row.conversation),
                row.title or excerpt(own_words(row.text)),
                row.later + 1,
                row.at,
                row.head,
                row.last,
            )
            for row in await self._rows(query.order_by(last.c.id.desc()))
        ]


def is_id(number: int) -> bool:
    """A number from outside may be more than a column can be compared with."""
    return 0 < number < 2**63


def _passages(words: str, texts: Mapping[int, list[str]]) -> dict[int, str]:
    return {tree: found for tree, held in texts.items() if (found := passage_with(words, held)) is not None}
