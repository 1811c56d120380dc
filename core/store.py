"""The port to the database. Each capability declares its own records beside its code."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Protocol

from core.access.records import People
from core.code.records import CodeRuns
from core.conversation.records import Messages
from core.delegation.records import Delegations
from core.delivery.records import Chats, Inbox, Outbox
from core.digests.records import Schedules
from core.documents.records import Comments, Documents, Proposals
from core.drafting.records import Notes
from core.heartbeat.records import Heartbeats
from core.jobs.records import Jobs
from core.meetings.records import Meetings
from core.memory.records import Memories
from core.organizer.records import Organizer
from core.preferences import Preferences
from core.privacy.records import PersonalData
from core.search.records import ComparingVectors
from core.team.records import Approvals, Members, Shares
from core.usage.records import Usage
from core.web.records import WebRecords
from core.workflows.records import StoredCommands


class StoreUnavailable(Exception):
    """The database is locked, full or out of reach. Try again: only a commit whose answer was lost stands."""


@dataclass(frozen=True)
class Records:
    inbox: Inbox
    outbox: Outbox
    people: People
    preferences: Preferences
    messages: Messages
    documents: Documents
    proposals: Proposals
    comments: Comments
    schedules: Schedules
    notes: Notes
    jobs: Jobs
    vectors: ComparingVectors
    shares: Shares
    members: Members
    approvals: Approvals
    chats: Chats
    personal: PersonalData
    commands: StoredCommands
    web: WebRecords
    memory: Memories
    organizer: Organizer
    code: CodeRuns
    delegation: Delegations
    heartbeat: Heartbeats
    usage: Usage
    meetings: Meetings


class Store(Protocol):
    def reading(self) -> AbstractAsyncContextManager[Records]: ...

    def writing(self, *, own_rows: bool = False) -> AbstractAsyncContextManager[Records]:
        """One transaction. Other writers wait for it, so it never spans a model or platform call.

        With `own_rows` it touches only one conversation's messages, inbox and outbox, or adds to the inbox.
        Such transactions share a commit, or run side by side. One must await nothing but its records, or
        it may be undone with StoreUnavailable, so as not to hold the others back.

        One that would store the result of work for someone since erased is dropped whole.
        """

    async def scrub(self) -> None:
        """Clears what an erasure has removed out of the files. Raises StoreUnavailable."""
