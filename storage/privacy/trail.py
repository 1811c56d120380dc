"""Where one person is in the tables. JSON is searched here: the two databases query it differently."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Text, cast, false, or_, select, union

from core.events import Conversation
from core.privacy.records import has_private_chat
from storage import tables as t

# Each column with a person's key, and the one with their name beside it. The most current name comes first.
NAMED = (
    (t.members.c.person, t.members.c.name),
    (t.people.c.key, t.people.c.name),
    (t.pairing_codes.c.person, t.pairing_codes.c.name),
    (t.messages.c.author, t.messages.c.author_name),
    (t.versions.c.person, t.versions.c.name),
    (t.proposals.c.person, t.proposals.c.name),
    (t.comments.c.person, t.comments.c.author),
    (t.comments.c.assignee, t.comments.c.assignee_name),
    (t.approvals.c.person, t.approvals.c.name),
    (t.approvals.c.asker, t.approvals.c.asker_name),
)
_KEY = re.compile(r"[a-z]+:-?\w+", re.ASCII)


@dataclass
class Trail:
    key: str
    known: bool = False
    names: list[str] = field(default_factory=list)  # every one that they have had
    own_names: list[str] = field(default_factory=list)  # those that nobody else has had
    chats: set[str] = field(default_factory=set)  # where they have written
    documents: list[int] = field(default_factory=list)  # those of their private chat
    reached: list[int] = field(default_factory=list)  # those that they see or have worked on
    entries: list[int] = field(default_factory=list)  # unfinished, in the inbox
    jobs: list[int] = field(default_factory=list)
    scopes: list[str] = field(default_factory=list)  # of their preferences

    def private(self, conversation: ColumnElement[Any]) -> ColumnElement[bool]:
        """Their private chat and its threads, in any workspace. It is named after them."""
        platform, _, number = self.key.replace("_", "!_").partition(":")
        pattern = f"{platform}/%/{number}/%"
        return conversation.like(pattern, escape="!") if has_private_chat(self.key) else false()

    def signed(self, name: Column[str]) -> ColumnElement[bool]:
        """For a column that has a name and no key. A namesake counts only around the same documents."""
        nearby = name.table.c.document.in_(self.reached)
        return name.in_(self.own_names) | (name.in_(self.names) & nearby)


def trail_of(connection: Connection, key: str) -> Trail:
    trail = Trail(key)

    def values(statement: Any) -> list[Any]:
        return list(connection.scalars(statement))

    answers = select(t.messages.c.id).where(t.messages.c.author == key, t.messages.c.role == "assistant")
    if not _KEY.fullmatch(key) or values(answers.limit(1)):  # a model's name looks like a key
        return trail

    found = [name for who, named in NAMED for name in values(select(named).where(who == key).distinct())]
    trail.known = bool(found or values(select(t.roles.c.role).where(t.roles.c.person == key)))
    if not trail.known:  # it may be a group's id, whose chat must not pass for a private one
        return trail
    trail.names = [name for name in dict.fromkeys(found) if name]
    others = values(
        union(*(select(named).where(named.in_(trail.names), who.not_in([key, ""])) for who, named in NAMED))
    )
    trail.own_names = [name for name in trail.names if name not in others]
    written = union(
        select(t.members.c.chat).where(t.members.c.person == key),
        select(t.messages.c.conversation).where(t.messages.c.author == key),
    )
    trail.chats = whole_chats(values(written))
    trail.documents = values(select(t.documents.c.id).where(trail.private(t.documents.c.chat)))
    trail.reached = values(
        union(
            select(t.documents.c.id).where(t.documents.c.chat.in_(trail.chats)),
            select(t.shares.c.document).where(t.shares.c.chat.in_(trail.chats)),
            *(
                select(who.table.c.document).where(who == key)
                for who, _ in NAMED
                if "document" in who.table.c
            ),
        )
    )
    events = connection.execute(select(t.inbox.c.number, t.inbox.c.event).where(t.inbox.c.event.is_not(None)))
    trail.entries = [number for number, event in events if _key_of(event["sender"]) == key]
    jobs = connection.execute(select(t.jobs.c.id, t.jobs.c.person))
    trail.jobs = [number for number, person in jobs if _key_of(person) == key]
    scope = t.preferences.c.scope
    in_groups = (scope.endswith(joint + key, autoescape=True) for joint in " |#")
    own = or_(scope == key, trail.private(scope), *in_groups)
    trail.scopes = values(select(scope).where(own).distinct())
    return trail


def whole_chats(conversations: Iterable[str]) -> set[str]:
    return {Conversation.from_key(key).whole_chat.key for key in conversations}


def within(chats: Collection[str], conversation: ColumnElement[Any]) -> ColumnElement[bool]:
    """The chats with their threads, whose keys begin with theirs."""
    return or_(false(), *(conversation.startswith(chat, autoescape=True) for chat in chats))


def quotes(column: ColumnElement[Any], value: str) -> ColumnElement[bool]:
    """Whether JSON has this string as one of its values."""
    return cast(column, Text).contains(json.dumps(value), autoescape=True)


def _key_of(person: dict[str, str]) -> str:
    return f"{person['platform']}:{person['id']}"
