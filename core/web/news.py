"""The state of a chat in a few cheap reads, and waiting for it to change."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from core.documents.records import Card
from core.documents.shelf import chosen_document
from core.services import Services
from core.web.records import Request
from core.web.sessions import digest
from core.web.visit import Visit

LONGEST_WAIT = 20.0  # seconds; proxies give up at 30 or 60
LOOK_AGAIN = 2.0  # seconds; for what stirs nobody here, such as another chat's change to a shared document


@dataclass(frozen=True)
class News:
    """The page reads anew whatever has another number or mark than before."""

    seat: str  # a mark of the person and the chat
    erasures: int  # nothing that was read before the last one may stay on the page
    name: str
    language: str
    private: bool
    expires: datetime
    thread: str  # the session's own
    heads: dict[str, int]
    titles: str  # a mark of the conversations' names
    requests: list[Request]
    replies: list[int]
    cards: list[Card]
    open_document: int | None
    margin: str  # a mark of the shown document's proposals, comments and roles

    @property
    def mark(self) -> str:
        return _mark(self)


async def next_news(services: Services, token: str, seen: str, document: int, ending: asyncio.Event) -> News:
    """Waits a while if nothing has changed since the mark `seen`. The rights are checked at each look."""
    visit, until = await Visit.of(services, token), time.monotonic() + LONGEST_WAIT
    with services.courier.page.watchers.watching(visit.session.chat) as stirred:
        while (news := await _news(visit, document)).mark == seen and time.monotonic() < until:
            with suppress(TimeoutError):
                await asyncio.wait_for(stirred.wait(), LOOK_AGAIN)
            if ending.is_set():
                break
            stirred.clear()
            visit = await Visit.of(services, token)
    return news


async def _news(visit: Visit, document: int) -> News:
    session, turn, hide = visit.session, visit.turn, visit.services.secrets.hide_in
    async with visit.services.store.reading() as records:
        # Requests first: one that reads as finished then has its replies and messages here too.
        requests = await records.web.requests(session)
        replies = await records.web.replies(session)
        heads = await records.web.heads(session.chat)
        titles, erasures = await records.web.titles(session.chat), await records.web.erasures()
        cards = await records.documents.cards(turn.conversation)
        chosen = await chosen_document(turn, records)
        margin = ""
        if card := next((one for one in cards if one.id == document), None):
            pending = [one.id for one in await records.proposals.pending(turn.conversation)]
            margin = _mark(pending, await records.comments.of(card), await records.members.roles(card))
    return News(
        _mark(session.person.key, session.chat.key),
        erasures,
        session.person.name,
        turn.language,
        session.private,
        session.expires,
        turn.conversation.thread,
        heads,
        _mark(titles),
        [replace(one, preview=one.preview and hide(one.preview)) for one in requests],
        replies,
        cards,
        chosen,
        margin,
    )


def _mark(*values: object) -> str:
    return digest(repr(values))[:16]
