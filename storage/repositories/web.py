"""The web page's sessions, requests and replies."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, ScalarSelect, Select, delete, func, insert, select, update

from core.conversation.records import Message
from core.events import Address, Conversation, Event, Person
from core.replies import File, Reply
from core.richtext import RichText
from core.web.records import Posted, Progress, Request, Session
from storage.privacy.scrubbing import erasure_count
from storage.repositories.base import AnyRow, Repository, from_json, to_json
from storage.tables import conversations, inbox, messages
from storage.tables import web_letters as letters
from storage.tables import web_requests as requests
from storage.tables import web_sessions as sessions

MOST_REQUESTS, MOST_UPLOADS = 200, 10  # of one person in one chat
LONGEST_ECHO = 2000  # characters of a request that the page is shown again


def event_key(event: Event) -> str:
    return f"{event.conversation.platform}/{event.conversation.workspace}/{event.id}"


class SqlWeb(Repository):
    async def offer(self, link: str, session: Session) -> None:
        await self._add(link, session, opened=False)

    async def redeem(self, link: str, now: datetime) -> Session | None:
        unused = (sessions.c.digest == link) & ~sessions.c.opened & (sessions.c.expires > now)
        return next(map(_session, await self._rows(delete(sessions).where(unused).returning(sessions))), None)

    async def sign_in(self, token: str, session: Session) -> None:
        await self._add(token, session, opened=True)

    async def session(self, token: str, now: datetime) -> Session | None:
        query = select(sessions).where(
            sessions.c.digest == token, sessions.c.opened, sessions.c.expires > now
        )
        return next(map(_session, await self._rows(query)), None)

    async def is_in_use(self, now: datetime) -> bool:
        return bool(await self._rows(select(sessions.c.digest).where(sessions.c.expires > now).limit(1)))

    async def sign_out(self, token: str) -> None:
        await self._changed(delete(sessions).where(sessions.c.digest == token))

    async def sign_out_everywhere(self, person: Person) -> None:
        await self._changed(delete(sessions).where(sessions.c.person == person.key))

    async def forget_old(self, now: datetime, asked_before: datetime) -> None:
        await self._changed(delete(sessions).where(sessions.c.expires <= now))
        await self._drop(requests.c.at < asked_before)

    async def ask(self, event: Event, shown: str, anchor: int, at: datetime, file: File | None) -> None:
        person, chat = event.sender.key, event.conversation.whole_chat.key
        own = (requests.c.person == person) & (requests.c.chat == chat)
        latest = select(requests.c.id).where(own).order_by(requests.c.at.desc()).correlate(None)
        await self._drop(requests.c.id.in_(latest.offset(MOST_REQUESTS - 1)))
        if file:
            older = latest.where(requests.c.file.is_not(None)).offset(MOST_UPLOADS - 1)
            await self._changed(update(requests).where(requests.c.id.in_(older)).values(file=None))
        adding = self._insert(requests).values(
            id=event.address.fallback,
            person=person,
            chat=chat,
            event_key=event_key(event),
            at=at,
            text=shown if len(shown) <= LONGEST_ECHO else shown[:LONGEST_ECHO] + "…",
            anchor=anchor,
            head=_head(event.conversation),
            file_name=file and file.name,
            file=file and file.content,
        )
        await self._changed(adding.on_conflict_do_nothing())

    async def requests(self, session: Session) -> list[Request]:
        stored = select(func.min(messages.c.id)).where(
            messages.c.conversation == inbox.c.conversation, messages.c.platform_id == inbox.c.message
        )
        query = (
            select(*requests.c["id", "text", "file_name", "at", "anchor", "head", "preview"], inbox.c.state)
            .add_columns(stored.scalar_subquery().label("message"))
            .join(inbox, inbox.c.event_key == requests.c.event_key)
            .where(_own(session), inbox.c.state.in_([one.value for one in Progress]))
            .order_by(inbox.c.number)
        )
        return list(map(_request, await self._rows(query)))

    async def note_preview(self, request: str, text: RichText) -> None:
        await self._changed(update(requests).where(requests.c.id == request).values(preview=to_json(text)))

    async def upload(self, request: str) -> bytes | None:
        rows = await self._rows(select(requests.c.file).where(requests.c.id == request))
        return rows[0].file if rows else None

    async def post(self, to: Address, reply: Reply, replacing: str | None) -> bool:
        """The outbox's part. False if the person has signed out or been erased, and so cannot read it."""
        chat, is_request = to.conversation.whole_chat, requests.c.id == to.fallback
        if replacing:
            await self._changed(update(requests).where(is_request).values(preview=None))
        signed_in = select(sessions.c.person).join(requests, requests.c.person == sessions.c.person)
        signed_in = signed_in.where(
            is_request, sessions.c.opened, self._in_chat(sessions.c.conversation, chat.key)
        )
        if not (person := await self._connection.scalar(signed_in.limit(1))):
            return False
        if replacing and replacing.isdecimal():  # the reply whose button was pressed
            own = select(requests.c.id).filter_by(person=person, chat=chat.key)
            pressed = (letters.c.number == int(replacing)) & letters.c.request.in_(own)
            await self._changed(delete(letters).where(pressed))
        for part in (reply, *(Reply(RichText(), file=picture) for picture in reply.album)):
            adding = insert(letters).values(
                request=to.fallback,
                head=_head(to.conversation),
                reply=to_json(replace(part, file=None, album=())),
                file_name=part.file and part.file.name,
                file=part.file and part.file.content,
            )
            await self._changed(adding.inline())
        return True

    async def replies(self, session: Session) -> list[int]:
        query = _letters(session, letters.c.number).order_by(letters.c.number)
        return [row.number for row in await self._rows(query)]

    async def posted(self, session: Session, numbers: Collection[int]) -> list[Posted]:
        moved = letters.c.head.is_distinct_from(requests.c.head).label("moved")
        query = _letters(session, *letters.c["number", "request", "head", "reply", "file_name"], moved)
        return list(map(_posted, await self._rows(query.where(letters.c.number.in_(list(numbers))))))

    async def file(self, session: Session, number: int) -> File | None:
        query = _letters(session, letters.c.file_name, letters.c.file).where(letters.c.number == number)
        return next((File(*row) for row in await self._rows(query) if row.file is not None), None)

    async def heads(self, chat: Conversation) -> dict[str, int]:
        key = conversations.c.key
        query = select(key, conversations.c.head).where(self._in_chat(key, chat.key)).order_by(key)
        return {Conversation.from_key(row.key).thread: row.head or 0 for row in await self._rows(query)}

    async def titles(self, chat: Conversation) -> dict[int, str]:
        c = messages.c
        named = select(c.id, c.title).where(
            c.tree.is_(None), self._in_chat(c.conversation, chat.key), c.title != ""
        )
        return {row.id: row.title for row in await self._rows(named.order_by(c.id))}

    async def erasures(self) -> int:
        return await erasure_count(self._connection)

    async def messages(self, chat: Conversation, ids: Collection[int]) -> list[Message]:
        query = select(*messages.c["id", "role", "text", "author"]).where(
            messages.c.id.in_(list(ids)), self._in_chat(messages.c.conversation, chat.key)
        )
        return [Message(row.role, row.text, row.author, id=row.id) for row in await self._rows(query)]

    async def _add(self, digest: str, session: Session, *, opened: bool) -> None:
        adding = insert(sessions).values(
            digest=digest,
            opened=opened,
            person=session.person.key,
            sender=to_json(session.person),
            conversation=session.address.conversation.key,
            channel=session.address.channel,
            private=session.private,
            expires=session.expires,
        )
        await self._changed(adding)

    async def _drop(self, condition: ColumnElement[bool]) -> None:
        if await self._changed(delete(requests).where(condition)):
            gone = ~select(requests.c.id).where(requests.c.id == letters.c.request).exists()
            await self._changed(delete(letters).where(gone))


def _own(session: Session) -> ColumnElement[bool]:
    return (requests.c.person == session.person.key) & (requests.c.chat == session.chat.key)


def _letters(session: Session, *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    return select(*columns).join(requests, requests.c.id == letters.c.request).where(_own(session))


def _head(conversation: Conversation) -> ScalarSelect[Any]:
    return select(conversations.c.head).where(conversations.c.key == conversation.key).scalar_subquery()


def _session(row: AnyRow) -> Session:
    address = Address(Conversation.from_key(row.conversation), channel=row.channel)
    return Session(from_json(Person, row.sender), address, row.private, row.expires)


def _posted(row: AnyRow) -> Posted:
    reply = from_json(Reply, row.reply)
    return Posted(row.number, row.request, row.head or 0, row.moved, reply, row.file_name or "")


def _request(row: AnyRow) -> Request:
    return Request(
        row.id,
        "" if row.message else row.text,  # the page has it as that message
        row.file_name or "",
        row.at,
        row.anchor,
        row.head or 0,
        Progress(row.state),
        row.message or 0,
        from_json(RichText, row.preview) if row.preview else None,
    )
