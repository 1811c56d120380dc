"""Everything that is stored about one person, across all the tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from core.documents.records import Card
from core.team.records import Member


@dataclass(frozen=True)
class Holdings:
    """What an erasure would remove, in numbers."""

    name: str
    messages: int
    comments: int
    documents: int  # those of their private chat
    shared: int  # of these, the ones that another chat has joined


@dataclass(frozen=True)
class Extract:
    rows: Mapping[str, Sequence[Mapping[str, object]]]  # by table
    documents: Sequence[Card]  # those of their private chat, the deleted ones too


@dataclass(frozen=True)
class Confirmation:
    """An erasure that has been asked for, and waits for its asker's word."""

    person: str
    number: int  # the inbox number of the request
    expires: datetime


class PersonalData(Protocol):
    """A person is given by their key."""

    async def everyone(self) -> list[Member]:
        """Those who have written to the bot or been admitted, each once."""

    async def holdings(self, person: str) -> Holdings | None:
        """None if nothing is stored under this key."""

    async def extract(self, person: str) -> Extract: ...

    async def erase(self, person: str, mark: str, spare: int = 0) -> None:
        """`mark` takes the place of their name and words. The inbox entry `spare` is left to its turn.

        Call `Store.scrub` once this is committed.
        """

    async def awaited(self, asker: str) -> Confirmation | None: ...

    async def set_awaited(self, asker: str, confirmation: Confirmation | None) -> None: ...


def export_name(person: str) -> str:
    return f"chancery-{person.replace(':', '-')}.zip"


def has_private_chat(person: str) -> bool:
    """An anonymous admin or a channel writes under a group's own id, which Telegram makes negative."""
    return not person.partition(":")[2].startswith("-")
