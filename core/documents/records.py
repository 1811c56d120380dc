"""Documents with their versions, and proposals to change them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum
from typing import Protocol

from core.documents.edits import Edit, SetText
from core.documents.files import Imported
from core.documents.tree import Document
from core.events import Conversation
from core.style.house import HouseStyle


@dataclass(frozen=True)
class Stamp:
    """Who, when and why."""

    person: str
    name: str
    at: datetime
    action: str  # selects the wording of `history-action`
    reason: str = ""
    model: str = ""  # the model that wrote the words, if one did
    saved_by: str = ""  # the name of whoever saved it, if not its proposer
    note: str = ""  # why, in the words of whoever saved it


@dataclass(frozen=True)
class Version:
    number: int
    stamp: Stamp
    touched: Mapping[int, str]  # the units it changed, with their headings at the time
    names: tuple[str, ...]


class Role(IntEnum):
    VIEWER = 1
    EDITOR = 2
    APPROVER = 3


@dataclass(frozen=True)
class Card:
    """A document without its text. Only `Documents` gives one out, and only to a chat that may see it.

    It remembers that chat, so that whatever is read with it leaves out what the chat may not see.
    """

    id: int
    title: str
    file_name: str
    version: int
    newline: str
    bom: bool
    rules: HouseStyle
    answers: int | None  # the document of which this is a returned copy
    answers_version: int | None
    chat: str = ""  # the key of the chat that it belongs to
    reader: str = ""  # the key of the chat that was given this card
    shared_as: Role | None = None  # the reader's role, unless it is the document's own chat

    @property
    def outside(self) -> str:
        """The reader, if it is a viewers' chat: possibly the other side, which gets no internal notes."""
        return self.reader if self.shared_as is Role.VIEWER else ""


class ProposalState(StrEnum):
    PENDING = "pending"
    SAVED = "saved"
    DISCARDED = "discarded"
    SUPERSEDED = "superseded"


@dataclass(frozen=True)
class Proposal:
    document: int
    base: int  # the version it was made on
    edit: Edit
    stamp: Stamp
    state: ProposalState = ProposalState.PENDING
    id: int = 0  # given when stored
    job: int | None = None  # the job that wrote it
    warnings: tuple[str, ...] = ()  # what a person should know before saving it, as they were told

    @property
    def label(self) -> str:
        return f"P{self.id}"

    @property
    def wording(self) -> SetText | None:
        """The edit, if it is a new text for one section: a draft."""
        return self.edit if isinstance(self.edit, SetText) else None


@dataclass(frozen=True)
class Comment:
    """Never part of the text, and never exported unless asked for."""

    section: int | None
    author: str
    at: datetime
    text: str
    quote: str = ""
    model: str = ""  # set for an agent's remark
    id: int = 0  # given when stored
    severity: str = ""  # an objection's
    proposal: int | None = None  # the draft that a remark is about, if not the saved text
    kept: bool = False  # a remark that a person has kept, so that no later review replaces it
    resolved: bool = False
    resolved_by: str = ""  # a name
    person: str = ""  # the author's key, if they wrote it in chat
    parent: int | None = None  # the comment that it answers
    assignee: str = ""  # a person's key
    assignee_name: str = ""
    place: str = ""  # its section's heading at the time, for when the section is gone
    outside: str = ""  # the viewers' chat that reads it too; empty for an internal note

    @property
    def label(self) -> str:
        return f"C{self.id}"


class Documents(Protocol):
    async def add(self, owner: Conversation, file_name: str, imported: Imported, stamp: Stamp) -> Card: ...

    async def cards(self, reader: Conversation) -> list[Card]: ...

    async def card(self, reader: Conversation, document: int) -> Card | None: ...

    async def load(self, card: Card, version: int | None = None) -> Document: ...

    async def add_version(
        self, card: Card, document: Document, stamp: Stamp, touched: Mapping[int, str]
    ) -> Card:
        """Stores only the sections that differ from the card's version, which must be the latest.

        The approvals of the words that it changes lapse.
        """

    async def versions(self, card: Card, after: int = 0) -> list[Version]: ...

    async def highest_section(self, card: Card) -> int:
        """The highest id that any version has used."""

    async def note_answered(self, copy: Card, sent: Card) -> None: ...

    async def name_version(self, card: Card, version: int, name: str) -> None: ...

    async def set_rules(self, card: Card, rules: HouseStyle) -> None: ...

    async def rename(self, card: Card, title: str) -> None: ...

    async def set_deleted(self, owner: Conversation, document: int, deleted: bool) -> bool:
        """Hides a document or brings it back. False if the chat has no such document to do that to."""


class Proposals(Protocol):
    async def add(self, proposal: Proposal) -> Proposal: ...

    async def get(self, reader: Conversation, proposal: int) -> Proposal | None: ...

    async def pending(self, reader: Conversation) -> list[Proposal]:
        """Newest first."""

    async def decide(self, proposal: Proposal, state: ProposalState, at: datetime) -> bool:
        """False if it is no longer pending."""

    async def of(self, card: Card) -> list[Proposal]:
        """In any state, oldest first."""


class Comments(Protocol):
    async def add(self, card: Card, comment: Comment) -> Comment: ...

    async def of(self, card: Card) -> list[Comment]:
        """Oldest first, with the replies and the resolved ones."""

    async def document_of(self, comment: int) -> int | None: ...

    async def update(self, card: Card, comment: Comment) -> None:
        """Stores whom it is assigned to, and whether it is kept and resolved."""

    async def drop_remarks(self, card: Card, section: int, spare: Collection[int] = ()) -> None:
        """Removes the agents' remarks on a section; people's comments, kept remarks and `spare` stay."""

    async def keep(self, card: Card, remark: Comment, section: int | None) -> None:
        """Makes a remark a lasting comment on a section, or on the document."""
