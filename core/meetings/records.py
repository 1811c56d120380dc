"""Meetings, their captions and the notes on them, as stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from core.events import Conversation

MOST_CAPTIONS = 30_000  # of one meeting; an hour of talk has about a thousand


class Source(StrEnum):
    MEET = "meet"
    TEAMS = "teams"
    TRANSCRIPT = "transcript"  # a finished one, from a file or a service


@dataclass(frozen=True)
class Meeting:
    chat: str  # the whole chat's key
    person: str  # who tied or uploaded it
    source: Source
    title: str
    link: str
    tied: datetime  # the captions' times count from it
    heard: datetime  # its latest caption, or else when it was tied
    expires: datetime
    ends: datetime  # no caption is taken from then on
    began: datetime | None = None  # its first live caption, or the start of a fetched transcript
    id: int = 0  # given when stored

    @property
    def label(self) -> str:
        return f"#{self.id}"


@dataclass(frozen=True)
class Key:
    """One person's right to post a meeting's captions."""

    meeting: int
    person: str
    name: str
    expires: datetime


@dataclass(frozen=True)
class Caption:
    stream: str  # one page load in one browser
    block: int  # its place in the stream
    revision: int
    speaker: str
    text: str  # empty if it was withdrawn
    start: float  # seconds
    end: float


@dataclass(frozen=True)
class Item:
    """A decision or an action, with the caption that it rests on."""

    text: str
    at: float
    speaker: str
    quote: str
    who: str = ""
    when: str = ""
    doubtful: bool = False


@dataclass(frozen=True)
class Notes:
    summary: str = ""
    decisions: tuple[Item, ...] = ()
    actions: tuple[Item, ...] = ()
    dropped: int = 0  # items that no caption supports
    failed: bool = False  # the model gave no usable answer for it, or for some of it


@dataclass(frozen=True)
class Part:
    """The notes on the lines that start after `since`, and up to `until`."""

    since: float
    until: float
    digest: str  # of those lines, when they were read
    notes: Notes


class Meetings(Protocol):
    """An expired meeting is not found, even before it is deleted."""

    async def add(self, meeting: Meeting) -> Meeting: ...

    async def get(self, meeting: int, now: datetime) -> Meeting | None: ...

    async def of(self, conversation: Conversation, now: datetime) -> list[Meeting]:
        """The chat's, the last heard first."""

    async def note_times(self, meeting: Meeting) -> None: ...

    async def delete(self, meeting: Meeting) -> None: ...

    async def any_expired(self, now: datetime) -> bool: ...

    async def delete_expired(self, now: datetime) -> None: ...

    async def give_key(self, digest: str, key: Key) -> None:
        """It takes the place of that person's earlier one."""

    async def key(self, digest: str, now: datetime) -> Key | None: ...

    async def is_awaited(self, now: datetime) -> bool:
        """Whether any extension may still post."""

    async def revise(self, meeting: Meeting, revised: Sequence[Caption]) -> bool:
        """Adds new blocks and takes later revisions, which keep their start. False if none was either."""

    async def count(self, meeting: Meeting) -> int: ...

    async def captions(self, meeting: Meeting, last_seconds: float | None = None) -> list[Caption]:
        """In order. The seconds count back from the latest change."""

    async def parts(self, meeting: Meeting) -> list[Part]: ...

    async def put_part(self, meeting: Meeting, part: Part) -> None:
        """It takes the place of those that it overlaps."""
