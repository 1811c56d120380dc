"""The rules of export and erasure for the web page's tables."""

from collections.abc import Callable

from sqlalchemy import Executable, Table, select

from storage import tables as t
from storage.privacy.erasure import Erasure
from storage.privacy.trail import Trail

_sessions, _requests, _letters = t.web_sessions.c, t.web_requests.c, t.web_letters.c


def _from_letters(it: Erasure) -> None:
    """Their own, and other people's that repeat what they said."""
    it.drop(t.web_letters, _letters.request.in_(select(_requests.id).where(_requests.person == it.trail.key)))
    around = select(_requests.id).where(_requests.chat.in_(it.trail.chats))
    near = select(_letters.number, _letters.reply).where(_letters.request.in_(around))
    for number, reply in it.connection.execute(near).all():
        if it.echoes.are_in("".join(span["text"] for span in reply["text"]["spans"])):
            it.drop(t.web_letters, _letters.number == number)


EXPORTED: dict[Table, Callable[[Trail], Executable] | None] = {
    t.web_sessions: lambda trail: (
        select(*_sessions["person", "sender", "conversation", "opened", "expires"])
        .where(_sessions.person == trail.key)
        .order_by(_sessions.expires)
    ),
    t.web_requests: lambda trail: (
        select(*_requests["id", "chat", "at", "text", "file_name"])
        .where(_requests.person == trail.key)
        .order_by(_requests.at)
    ),
    # In a group, a reply may repeat what others said.
    t.web_letters: lambda trail: (
        select(*_letters["number", "request", "reply", "file_name"])
        .where(_letters.request.in_(select(_requests.id).where(trail.private(_requests.chat))))
        .order_by(_letters.number)
    ),
}
ERASURES: dict[Table, Callable[[Erasure], None]] = {
    t.web_sessions: lambda it: it.drop(t.web_sessions, _sessions.person == it.trail.key),
    t.web_letters: _from_letters,
    t.web_requests: lambda it: it.drop(t.web_requests, _requests.person == it.trail.key),
}
