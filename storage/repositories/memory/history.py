"""One chat's stored messages, as its memory reads and withholds them."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from sqlalchemy import ColumnElement, Executable, func, select, update

from core.conversation.withholding import WHOLE, without
from core.memory.records import Said
from storage.link import Link
from storage.privacy.scrubbing import note_erasure, note_scrubbed, scrubbed_count
from storage.repositories.base import Repository, from_row
from storage.tables.conversation import UNREAD, conversations, messages

_AT_ONCE = 500  # a statement's parameters are limited
_m = messages.c


def in_batches(ids: Collection[int]) -> Iterator[list[int]]:
    listed = sorted(ids)
    return (listed[start : start + _AT_ONCE] for start in range(0, len(listed), _AT_ONCE))


class SqlChatHistory(Repository):
    def __init__(self, connection: Link, scope: str) -> None:
        super().__init__(connection)
        self._scope = scope

    async def said(self, before: int | None, most: int) -> list[Said]:
        query = select(messages).where(self._here(_m.conversation), *([_m.id < before] if before else []))
        return await self._said(query.order_by(_m.id.desc()).limit(most))

    async def messages(self, ids: Collection[int]) -> dict[int, Said]:
        query = select(messages).where(_m.id.in_(list(ids)), self._here(_m.conversation))
        return {one.id: one for one in await self._said(query)}

    async def unread(self, most: int) -> list[Said]:
        query = select(messages).where(UNREAD, self._here(_m.conversation))
        return await self._said(query.order_by(_m.id).limit(most))

    async def is_reworded(self, message: Said) -> bool:
        same = (_m.conversation == message.conversation) & (_m.platform_id == message.platform_id)
        later = select(_m.id).where(same, _m.id > message.id).limit(1)
        return bool(message.platform_id and await self._rows(later))

    async def mark_read(self, ids: Collection[int]) -> None:
        await self._change(_m.id.in_(list(ids)), is_read=True)

    async def withhold(self, marks: Mapping[int, Collection[str]], summaries_from: int | None) -> None:
        for message, own in marks.items():
            await self._change(
                _m.id == message, withheld=func.coalesce(_m.withheld + " ", "") + " ".join(own)
            )
        if summaries_from is not None:
            covering = (_m.id >= summaries_from) & _m.summary.is_not(None)
            theirs = select(_m.conversation).where(covering, self._here(_m.conversation))
            await self._changed(
                update(conversations).where(conversations.c.key.in_(theirs)).values(wants_summary=True)
            )
            await self._change(covering, summary=None)
            await self._void_unfinished_summaries()

    async def withhold_all(self) -> None:
        await self._change(_m.id > 0, withheld=WHOLE, summary=None, is_read=True)
        own = update(conversations).where(self._here(conversations.c.key))
        await self._changed(own.values(head=None, wants_summary=False))
        await self._void_unfinished_summaries()

    async def _void_unfinished_summaries(self) -> None:
        """Their guard watches the count of erasures. The other count keeps step: no scrub is owed."""
        await note_erasure(self._connection)
        await note_scrubbed(self._connection, await scrubbed_count(self._connection) + 1)

    async def _change(self, condition: ColumnElement[bool], **values: object) -> None:
        await self._changed(update(messages).where(condition, self._here(_m.conversation)).values(values))

    async def _said(self, query: Executable) -> list[Said]:
        return [from_row(Said, row, text=without(row.text, row.withheld)) for row in await self._rows(query)]

    def _here(self, key: ColumnElement[Any]) -> ColumnElement[bool]:
        return self._in_chat(key, self._scope)
