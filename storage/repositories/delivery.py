"""The inbox and the outbox."""

import io
import zipfile
import zlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import ColumnElement, Text, bindparam, delete, func, insert, select, update

from core.delivery.records import Entry, Letter, Whereabouts
from core.events import Address, Conversation, Event
from core.replies import File, Reply
from core.richtext import RichText
from storage.prepared import Prepared, given, insert_for
from storage.repositories.base import AnyRow, Repository, from_json, from_row, to_json
from storage.repositories.team import SqlMembers
from storage.repositories.web import SqlWeb, event_key
from storage.tables import chats, inbox, outbox

WAITING, KEPT, FINISHED = "waiting", "kept", "finished"
MOST_SET_ASIDE = 200
_PIECE = "+"  # ends the digest of each piece of a joined message
_IS_PIECE = inbox.c.digest.endswith(_PIECE)
UNFINISHED = inbox.c.event.is_not(None)  # a query by state needs it, to use the index
_WAITS = UNFINISHED & (inbox.c.state == WAITING)
_IS_KEPT = UNFINISHED & (inbox.c.state == KEPT)

_ARRIVAL = given("event_key", "received_at", "conversation", "event", "message", "digest")
_TAKE_IN = Prepared(
    lambda dialect: (
        insert_for(dialect, inbox)
        .values(state=WAITING, retries=0, **_ARRIVAL)
        .on_conflict_do_nothing()
        .returning(inbox.c.number)
    )
)
_WAITING_IN = Prepared(
    select(inbox).where(_WAITS, inbox.c.conversation == bindparam("key")).order_by(inbox.c.number)
)
_LETTER = given("platform", "conversation", "fallback", "channel", "reply", "replacing")
_POSTING = insert(outbox).values(parts_sent=0, **_LETTER).inline()
_POST = Prepared(_POSTING)
_LETTERS = Prepared(
    select(*outbox.c["number", "fallback", "channel", "reply", "file_name", "replacing", "parts_sent"])
    .where(outbox.c.conversation == bindparam("key"), outbox.c.refusal.is_(None))
    .order_by(outbox.c.number)
)
_REMOVE = Prepared(delete(outbox).where(outbox.c.number == bindparam("letter")))


class SqlInbox(Repository):
    async def add(self, events: Sequence[Event], at: datetime) -> list[Entry]:
        entries = []
        for event in events:
            conversation, digest = event.conversation, _digest(event)
            if event.edited and await self._last_digest(conversation, event.message_id) == digest:
                continue
            added = await self._connection.run(
                _TAKE_IN,
                event_key=event_key(event),
                received_at=at,
                conversation=conversation.key,
                event=to_json(event),
                message=event.message_id,
                digest=digest,
            )
            entries += [Entry(row.number, event) for row in added]
            if added and event.edited:
                original = _IS_KEPT & _about(conversation, event.message_id) & ~_IS_PIECE
                await self._changed(update(inbox).where(original).values(state=FINISHED, event=None))
            if not event.overheard:
                await SqlMembers(self._connection).note(conversation, event.sender)
        return entries

    async def join(self, first: int, piece: int, whole: Event) -> bool:
        marked = func.rtrim(inbox.c.digest, _PIECE, type_=Text) + _PIECE
        grown = update(inbox).where(inbox.c.number == first, _WAITS)
        if not await self._changed(grown.values(event=to_json(whole), digest=marked)):
            return False
        spent = update(inbox).where(inbox.c.number == piece)
        await self._changed(spent.values(state=FINISHED, event=None, digest=marked))
        return True

    async def rewrite(self, number: int, event: Event) -> bool:
        statement = update(inbox).where(inbox.c.number == number, _WAITS)
        return await self._changed(statement.values(event=to_json(event), preview=None))

    async def mark(self, entry: Entry) -> None:
        statement = update(inbox).where(inbox.c.number == entry.number)
        await self._changed(statement.values(gathering=entry.gathering, over_limit=entry.over_limit))

    async def suspect(self, conversation: Conversation) -> None:
        untried = _WAITS & (inbox.c.conversation == conversation.key) & (inbox.c.tries == 0)
        await self._changed(update(inbox).where(untried).values(tries=1))

    async def remembers(self, conversation: Conversation, message_id: str) -> bool:
        return bool(await self._last_digest(conversation, message_id))

    async def came_in_pieces(self, conversation: Conversation, message_id: str) -> bool:
        pieces = _about(conversation, message_id) & _IS_PIECE
        return bool(await self._rows(select(inbox.c.number).where(pieces)))

    async def note_tries(self, numbers: Collection[int], change: int) -> None:
        statement = update(inbox).where(inbox.c.number.in_(list(numbers)), inbox.c.tries + change >= 0)
        await self._changed(statement.values(tries=inbox.c.tries + change))

    async def waiting(self, conversation: Conversation | None = None) -> list[Entry]:
        if conversation:
            return list(map(_entry, await self._connection.run(_WAITING_IN, key=conversation.key)))
        return await self._entries(_WAITS)

    async def gathering(self) -> list[Entry]:
        return await self._entries(_WAITS & inbox.c.gathering)

    async def conversations(self) -> list[Conversation]:
        rows = await self._rows(select(inbox.c.conversation).where(_WAITS).distinct())
        return [Conversation.from_key(row.conversation) for row in rows]

    async def note_preview(self, number: int, message: str | None) -> None:
        await self._update(number, preview=message)

    async def finish(self, number: int) -> None:
        await self._update(number, state=FINISHED, event=None, preview=None)

    async def keep(self, entry: Entry, retry_at: datetime | None) -> None:
        await self._update(entry.number, state=KEPT, preview=None, document=entry.document, retry_at=retry_at)

    async def kept(self, conversation: Conversation) -> list[Entry]:
        return await self._entries(_IS_KEPT & (inbox.c.conversation == conversation.key))

    async def due_for_retry(self, now: datetime) -> list[Entry]:
        return await self._entries(_IS_KEPT & (inbox.c.retry_at <= now))

    async def revive(self, number: int, retries: int) -> Entry | None:
        statement = (
            update(inbox)
            .where(inbox.c.number == number, _IS_KEPT)
            .values(state=WAITING, retries=retries, tries=0, revived=True, over_limit=0)
        )
        return next(map(_entry, await self._rows(statement.returning(inbox))), None)

    async def forget_old(self, before: datetime) -> None:
        await self._changed(delete(inbox).where(inbox.c.state != WAITING, inbox.c.received_at < before))

    async def _last_digest(self, conversation: Conversation, message_id: str) -> str:
        query = select(inbox.c.digest).where(_about(conversation, message_id))
        rows = await self._rows(query.order_by(inbox.c.number.desc()).limit(1))
        return rows[0].digest.rstrip(_PIECE) if rows else ""

    async def _entries(self, condition: ColumnElement[bool]) -> list[Entry]:
        return list(map(_entry, await self._rows(select(inbox).where(condition).order_by(inbox.c.number))))

    async def _update(self, number: int, **values: object) -> None:
        await self._changed(update(inbox).where(inbox.c.number == number).values(values))


class SqlOutbox(Repository):
    async def add(self, to: Address, reply: Reply, replacing: str | None = None) -> None:
        if to.via:
            if await SqlWeb(self._connection).post(to, reply, replacing):
                return
            to, replacing = Address(to.conversation, channel=to.channel), None
        if reply.file and reply.album:  # a row has room for one of them
            await self.add(to, replace(reply, album=()), replacing)
            reply, replacing = Reply(RichText(), album=reply.album), None
        names = tuple(File(one.name, b"") for one in reply.album)
        values = {
            "platform": to.conversation.platform,
            "conversation": to.conversation.key,
            "fallback": to.fallback,
            "channel": to.channel,
            "reply": to_json(replace(reply, file=None, album=names) if reply.file or names else reply),
            "replacing": replacing,
        }
        if file := reply.file:
            await self._connection.execute(_POSTING.values(file_name=file.name, file=file.content), values)
        elif reply.album:
            await self._connection.execute(_POSTING.values(file=_packed(reply.album)), values)
        else:
            await self._connection.run(_POST, **values)

    async def conversations(self, platforms: Collection[str]) -> list[Conversation]:
        query = select(outbox.c.conversation).where(
            outbox.c.platform.in_(list(platforms)), outbox.c.refusal.is_(None)
        )
        return [Conversation.from_key(row.conversation) for row in await self._rows(query.distinct())]

    async def waiting(self, conversation: Conversation) -> list[Letter]:
        letters = []
        for row in await self._connection.run(_LETTERS, key=conversation.key):
            reply = from_json(Reply, row.reply)
            if row.file_name or reply.album:  # it may be large, so it is read apart
                content = await self._connection.scalar(select(outbox.c.file).filter_by(number=row.number))
                if content is None:  # removed meanwhile
                    continue
                if reply.album:
                    reply = replace(reply, album=_unpacked(reply.album, content))
                else:
                    reply = replace(reply, file=File(row.file_name, content))
            to = Address(conversation, row.fallback, row.channel)
            letters.append(Letter(row.number, to, reply, row.replacing, row.parts_sent))
        return letters

    async def note_progress(self, number: int, parts_sent: int) -> None:
        await self._changed(update(outbox).where(outbox.c.number == number).values(parts_sent=parts_sent))

    async def remove(self, number: int) -> None:
        await self._connection.run(_REMOVE, letter=number)

    async def set_aside(self, number: int, reason: str) -> None:
        await self._changed(update(outbox).where(outbox.c.number == number).values(refusal=reason))
        refused = select(outbox.c.number).where(outbox.c.refusal.is_not(None))
        oldest = refused.order_by(outbox.c.number.desc()).offset(MOST_SET_ASIDE)
        await self._changed(delete(outbox).where(outbox.c.number.in_(oldest)))


class SqlChats(Repository):
    async def all(self) -> list[Whereabouts]:
        rows = await self._rows(select(chats))
        return [Whereabouts(Conversation.from_key(row.key), row.now_at, row.shut_out) for row in rows]

    async def note(self, whereabouts: Whereabouts) -> None:
        key = whereabouts.chat.key
        await self._upsert(chats, key=key, now_at=whereabouts.now_at, shut_out=whereabouts.shut_out)


def _packed(album: Sequence[File]) -> bytes:
    """The contents, for the column that holds a file. The names stay with the reply."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for place, picture in enumerate(album):
            archive.writestr(str(place), picture.content)
    return packed.getvalue()


def _unpacked(names: Sequence[File], packed: bytes) -> tuple[File, ...]:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return tuple(File(one.name, archive.read(str(place))) for place, one in enumerate(names))


def _about(conversation: Conversation, message_id: str) -> ColumnElement[bool]:
    return (inbox.c.conversation == conversation.key) & (inbox.c.message == message_id)


def _digest(event: Event) -> str:
    return f"{zlib.crc32(event.text.strip().encode()):x}" if event.message_id else ""


def _entry(row: AnyRow) -> Entry:
    return from_row(Entry, row, event=from_json(Event, row.event))
