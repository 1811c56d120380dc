"""Meetings and their captions, in an export and an erasure. A caption knows its speaker only by name."""

from collections.abc import Callable, Collection

from sqlalchemy import ColumnElement, Executable, Table, select

from storage.privacy.erasure import ERASED, Erasure
from storage.privacy.trail import Trail
from storage.tables.meetings import captions, meeting_keys, meeting_parts, meetings

_c = meetings.c


def _private(table: Table, trail: Trail) -> ColumnElement[bool]:
    return table.c.meeting.in_(select(_c.id).where(trail.private(_c.chat)))


def _spoken(trail: Trail, names: Collection[str]) -> ColumnElement[bool]:
    around = select(_c.id).where(_c.chat.in_(trail.chats) | (_c.person == trail.key))
    return captions.c.speaker.in_(names) & captions.c.meeting.in_(around)


def _parts(it: Erasure) -> None:
    """They are written again from the captions that remain."""
    heard_in = select(captions.c.meeting).where(_spoken(it.trail, it.trail.names))
    it.drop(meeting_parts, meeting_parts.c.meeting.in_(heard_in))


def _meetings(it: Erasure) -> None:
    """All that belongs to a meeting goes with it."""
    it.drop(meetings, it.trail.private(_c.chat))
    it.change(meetings, _c.person == it.trail.key, person=ERASED)


EXPORTED: dict[Table, Callable[[Trail], Executable] | None] = {
    meetings: lambda trail: (
        select(meetings).where((_c.person == trail.key) | trail.private(_c.chat)).order_by(_c.id)
    ),
    meeting_keys: lambda trail: select(*meeting_keys.c["meeting", "person", "name", "expires"]).where(
        meeting_keys.c.person == trail.key
    ),
    captions: lambda trail: (
        select(*captions.c["meeting", "speaker", "text", "start", "end"])
        .where(_private(captions, trail) | _spoken(trail, trail.own_names))
        .order_by(captions.c.meeting, captions.c.start)
    ),
    # In a group, the notes repeat what others said.
    meeting_parts: lambda trail: (
        select(*meeting_parts.c["meeting", "since", "until", "notes"])
        .where(_private(meeting_parts, trail))
        .order_by(*meeting_parts.primary_key)
    ),
}
ERASURES: dict[Table, Callable[[Erasure], None]] = {
    meeting_parts: _parts,
    captions: lambda it: it.drop(captions, _spoken(it.trail, it.trail.names)),
    meeting_keys: lambda it: it.drop(meeting_keys, meeting_keys.c.person == it.trail.key),
    meetings: _meetings,
}
