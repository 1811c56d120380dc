"""Shares, people's roles, and approvals."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from core.documents.records import Card, Role


@dataclass(frozen=True)
class Share:
    """A code on offer, and once that is redeemed, another chat's access."""

    document: int
    role: Role
    origin: str  # the key of the conversation where it was offered
    offered_by: str
    expires: datetime  # the code does; the access does not
    code: str | None
    language: str  # the offerer's, and later the taker's
    chat: str = ""
    taken_by: str = ""
    id: int = 0  # given when stored

    @property
    def label(self) -> str:
        return f"S{self.id}"


@dataclass(frozen=True)
class Member:
    """Someone who has written to the bot in a chat, whether admitted or not."""

    chat: str
    person: str
    name: str
    handle: str = ""  # their @name, where the platform has one beside the name
    language: str = ""  # as the platform reports it


class ApprovalState(StrEnum):
    REQUESTED = "requested"
    STANDING = "standing"
    LAPSED = "lapsed"
    RENEWED = "renewed"  # it lapsed, and the person has approved again since
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class Approval:
    """Of a section's words as they stood in a version, or a request for one."""

    section: int | None  # None: the whole document
    place: str  # the section's heading at the time
    person: str
    name: str
    at: datetime
    version: int
    state: ApprovalState
    asker: str = ""
    asker_name: str = ""
    lapsed_in: int | None = None  # the version that changed the words
    lapsed_at: datetime | None = None
    outside: str = ""  # the viewers' chat that sees it too
    id: int = 0  # given when stored

    @property
    def label(self) -> str:
        return f"A{self.id}"


class Shares(Protocol):
    async def offer(self, share: Share, now: datetime) -> Share:
        """Also drops the codes that have expired."""

    async def redeem(self, code: str, now: datetime) -> Share | None:
        """Uses the code up."""

    async def update(self, share: Share) -> None:
        """It takes the place of any other share of the document with the same chat."""

    async def of(self, card: Card) -> list[Share]: ...

    async def document_of(self, share: int) -> int | None: ...

    async def withdraw(self, share: Share) -> None: ...


class Members(Protocol):
    async def of(self, chats: Collection[str]) -> list[Member]: ...

    async def seats_of(self, person: str) -> list[Member]:
        """One for each chat where they have written."""

    async def roles(self, card: Card) -> dict[str, Role]:
        """By person's key, and under EVERYONE for the rest of the document's own chat."""

    async def set_role(self, card: Card, person: str, role: Role | None) -> None: ...


class Approvals(Protocol):
    async def add(self, card: Card, approval: Approval) -> Approval: ...

    async def of(self, card: Card) -> list[Approval]:
        """In any state, oldest first."""

    async def document_of(self, approval: int) -> int | None: ...

    async def close(self, approval: Approval, state: ApprovalState) -> None:
        """What was given stays on record in this state; a request is just removed."""
