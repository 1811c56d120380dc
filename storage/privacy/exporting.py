"""What an export takes from each table."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Table, case, select

from storage import tables as t
from storage.privacy import code, commands, delegation, heartbeat, meetings, memory, organizer, usage, web
from storage.privacy.trail import Trail

Rule = Callable[[Trail], Executable]


def _rows(table: Table, theirs: ColumnElement[bool], without: str = "", **instead: Any) -> Executable:
    columns = [
        instead[column.name].label(column.name) if column.name in instead else column
        for column in table.columns
        if column.name not in without.split()
    ]
    return select(*columns).where(theirs).order_by(*table.primary_key)


def _messages(trail: Trail) -> Executable:
    """In a group, an answer or a summary may repeat what others said. A title is its giver's."""
    c = t.messages.c
    private = trail.private(c.conversation)
    said, titled = private | (c.author == trail.key), private | (c.titled_by == trail.key)
    shown = {"summary": private, "title": titled, "titled_by": titled}
    shown |= dict.fromkeys(("author", "author_name", "platform_id", "text"), said)
    instead: dict[str, Any] = {name: case((when, c[name])) for name, when in shown.items()}
    return _rows(t.messages, said | titled, **instead)


def _versions(trail: Trail) -> Executable:
    """The reason is in the proposer's words, and the note in those of whoever saved it."""
    c = t.versions.c
    proposed = c.person == trail.key
    saved = (proposed & (c.saved_by == "")) | c.saved_by.in_(trail.own_names)
    return _rows(
        t.versions,
        proposed | saved | c.document.in_(trail.documents),
        "layout names",
        reason=case((proposed, c.reason)),
        note=case((saved, c.note)),
    )


def _comments(trail: Trail) -> Executable:
    c = t.comments.c
    agents_and_files = c.document.in_(trail.documents) & (c.person == "")
    return _rows(t.comments, (c.person == trail.key) | agents_and_files)


def _notes(trail: Trail) -> Executable:
    """The brief of a document that they began is theirs, wherever the document is."""
    c = t.notes.c
    begun = select(t.versions.c.document).where(t.versions.c.number == 1, t.versions.c.person == trail.key)
    return _rows(t.notes, c.document.in_(trail.documents) | ((c.key == "plan") & c.document.in_(begun)))


def _shares(trail: Trail) -> Executable:
    c = t.shares.c
    named = c.offered_by.in_(trail.own_names) | c.taken_by.in_(trail.own_names)
    return _rows(t.shares, named | trail.private(c.chat) | c.document.in_(trail.documents), "code")


def _schedules(trail: Trail) -> Executable:
    c = t.schedules.c
    return _rows(t.schedules, (c.person == trail.key) | trail.private(c.conversation))


def _approvals(trail: Trail) -> Executable:
    return _rows(t.approvals, (t.approvals.c.person == trail.key) | (t.approvals.c.asker == trail.key))


# A new table needs a row here. None: it has nothing that a person could read.
EXPORTED: dict[Table, Rule | None] = {
    t.people: lambda trail: _rows(t.people, t.people.c.key == trail.key),
    t.members: lambda trail: _rows(t.members, t.members.c.person == trail.key),
    t.pairing_codes: lambda trail: _rows(t.pairing_codes, t.pairing_codes.c.person == trail.key, "code"),
    t.preferences: lambda trail: _rows(t.preferences, t.preferences.c.scope.in_(trail.scopes)),
    t.chats: lambda trail: _rows(t.chats, trail.private(t.chats.c.key)),
    t.conversations: lambda trail: _rows(t.conversations, trail.private(t.conversations.c.key)),
    t.messages: _messages,
    t.documents: lambda trail: _rows(t.documents, t.documents.c.id.in_(trail.documents)),
    t.versions: _versions,
    t.revisions: lambda trail: _rows(t.revisions, t.revisions.c.document.in_(trail.documents)),
    t.proposals: lambda trail: _rows(t.proposals, t.proposals.c.person == trail.key),
    t.comments: _comments,
    t.approvals: _approvals,
    t.roles: lambda trail: _rows(t.roles, t.roles.c.person == trail.key),
    t.shares: _shares,
    t.notes: _notes,
    t.schedules: _schedules,
    t.jobs: lambda trail: _rows(t.jobs, t.jobs.c.id.in_(trail.jobs)),
    t.inbox: lambda trail: _rows(t.inbox, t.inbox.c.number.in_(trail.entries)),
    t.outbox: lambda trail: _rows(t.outbox, trail.private(t.outbox.c.conversation), "file"),
    t.vectors: None,
    **commands.EXPORTED,
    **web.EXPORTED,
    **code.EXPORTED,
    **meetings.EXPORTED,
    **usage.EXPORTED,
    **heartbeat.EXPORTED,
    **delegation.EXPORTED,
    **organizer.EXPORTED,
    **memory.EXPORTED,
}


def exported_rows(connection: Connection, trail: Trail) -> dict[str, list[dict[str, object]]]:
    return {
        table.name: [_without_routes(row._asdict()) for row in connection.execute(rule(trail))]
        for table, rule in EXPORTED.items()
        if rule
    }


def _without_routes(fields: dict[str, Any]) -> dict[str, object]:
    """Whoever has a response URL can post as the bot."""
    return {
        name: _without_routes(value) if isinstance(value, dict) else value
        for name, value in fields.items()
        if name != "fallback"
    }
