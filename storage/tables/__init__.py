"""The schema, a module for each capability. A change here needs a migration."""

from storage.tables import code, delegation, heartbeat, meetings, memory, organizer, usage
from storage.tables.base import Id, Moment, Words, metadata
from storage.tables.commands import stored_commands
from storage.tables.conversation import conversations, messages
from storage.tables.delivery import chats, inbox, outbox
from storage.tables.documents import comments, documents, notes, proposals, revisions, vectors, versions
from storage.tables.people import pairing_codes, people, preferences
from storage.tables.team import approvals, members, roles, shares
from storage.tables.web import web_letters, web_requests, web_sessions
from storage.tables.work import jobs, schedules

__all__ = [
    "Id",
    "Moment",
    "Words",
    "approvals",
    "chats",
    "code",
    "comments",
    "conversations",
    "delegation",
    "documents",
    "heartbeat",
    "inbox",
    "jobs",
    "meetings",
    "members",
    "memory",
    "messages",
    "metadata",
    "notes",
    "organizer",
    "outbox",
    "pairing_codes",
    "people",
    "preferences",
    "proposals",
    "revisions",
    "roles",
    "schedules",
    "shares",
    "stored_commands",
    "usage",
    "vectors",
    "versions",
    "web_letters",
    "web_requests",
    "web_sessions",
]
