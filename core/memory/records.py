"""A chat's memory is a list of facts. Entities and relations are parts of facts, and go when those do."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum
from typing import Protocol

from core.events import Conversation


def scope_of(conversation: Conversation) -> str:
    """Whose memory it is: a chat's, with its threads. Who is speaking makes no difference."""
    return conversation.whole_chat.key


def vector_scope(scope: str) -> str:
    return f"memory:{scope}"


class Kind(StrEnum):
    TOLD = "told"
    NOTE = "note"
    CARD = "card"
    HEARD = "heard"  # a sentence of the conversation
    REFLECTION = "reflection"  # the only kind in a model's words


class State(StrEnum):
    CURRENT = "current"
    OUTDATED = "outdated"
    MERGED = "merged"
    FORGOTTEN = "forgotten"  # an empty row, by which every process's index learns of it


class Chore(IntEnum):
    """What the idle job has yet to do with a fact, from the last thing to the first."""

    NONE = 0
    REFLECT = 1
    COMPARE = 2
    RELATE = 3


class Sort(StrEnum):
    PERSON = "person"
    ORGANISATION = "organisation"
    OTHER = "other"
    DOUBTFUL = "doubtful"  # its capital may only be that of a sentence's first word


@dataclass(frozen=True)
class Name:
    key: str  # the same for every case of the name, and in both alphabets
    shown: str
    sort: Sort = Sort.OTHER


@dataclass(frozen=True)
class Fact:
    kind: Kind
    text: str
    at: datetime
    author: str = ""
    author_name: str = ""
    conversation: str = ""
    platform_id: str = ""  # of the message that it came in
    message: int | None = None  # the same, if that is stored
    names: tuple[Name, ...] = ()
    relations: tuple[tuple[str, str, str], ...] = ()
    sources: tuple[int, ...] = ()  # of a reflection
    state: State = State.CURRENT
    successor: int | None = None
    chore: Chore = Chore.NONE
    id: int = 0

    @property
    def label(self) -> str:
        return f"M{self.id}"


@dataclass(frozen=True)
class Change:
    """As much of a fact as an index needs."""

    revision: int
    id: int
    kind: str
    state: str
    text: str
    names: Sequence[Sequence[str]]  # the fields of a Name


@dataclass(frozen=True)
class Stamp:
    birth: str  # a memory that is erased and begun anew has another
    revision: int


@dataclass(frozen=True)
class Said:
    """A stored message, without what is withheld from models."""

    id: int
    parent: int | None
    conversation: str
    role: str
    author: str
    author_name: str
    platform_id: str
    at: datetime
    text: str
    summary: str | None


class ChatMemory(Protocol):
    """No method reads or changes another chat's rows, whatever ids it is given."""

    async def stamp(self) -> Stamp | None:
        """None if nothing was ever remembered."""

    async def changes(self, after: int, most: int) -> list[Change]:
        """In the order of their revisions. No two have the same."""

    async def get(self, ids: Collection[int]) -> dict[int, Fact]:
        """Without the forgotten."""

    async def latest(self, most: int, skip: int = 0, kind: Kind | None = None) -> list[Fact]:
        """Current and outdated ones, the newest first."""

    async def count(self, kind: Kind | None = None, author: str | None = None) -> int: ...

    async def ids(self, through: int, author: str | None = None) -> list[int]: ...

    async def from_message(self, conversation: str, platform_id: str) -> list[Fact]: ...

    async def awaiting(self, chore: Chore, most: int) -> list[Fact]: ...

    async def add(self, new: Sequence[Fact], /) -> list[Fact]:
        """Returns them with their ids."""

    async def update(self, fact: Fact) -> None:
        """Its names, relations, state and successor. A reflection goes when a source ceases to be current."""

    async def set_chore(self, ids: Collection[int], chore: Chore) -> None: ...

    async def with_dependants(self, ids: Collection[int]) -> list[Fact]:
        """These, their merged duplicates, and the reflections on any of them."""

    async def forget(self, ids: Collection[int]) -> None:
        """Empties the rows and drops their vectors."""

    async def note_use(self, ids: Collection[int], answer: int) -> None:
        """The answer was written with these in the prompt. If one is forgotten by now, it is withheld."""

    async def answers_using(self, ids: Collection[int]) -> set[int]: ...

    async def said(self, before: int | None, most: int) -> list[Said]:
        """The chat's messages, the newest first."""

    async def messages(self, ids: Collection[int]) -> dict[int, Said]: ...

    async def unread(self, most: int) -> list[Said]:
        """People's messages that no facts have been looked for in, the oldest first."""

    async def is_reworded(self, message: Said) -> bool: ...

    async def mark_read(self, ids: Collection[int]) -> None: ...

    async def withhold(self, marks: Mapping[int, Collection[str]], summaries_from: int | None) -> None:
        """Keeps parts of messages from every model, and drops the summaries, also those being written."""

    async def withhold_all(self) -> None:
        """The same for the whole chat, whose conversations start afresh."""


class Memories(Protocol):
    def of(self, conversation: Conversation) -> ChatMemory: ...

    async def scopes(self) -> set[str]:
        """Of the chats that have a memory."""

    async def with_work(self) -> list[Conversation]:
        """The chats with unread messages or with chores."""
