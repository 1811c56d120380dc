"""Each chat's heartbeat with its drives, sources and events, and the snapshots that all chats share."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from core.connectors.toolbox import Item, Priority
from core.events import Address, Conversation, Person


@dataclass(frozen=True, kw_only=True)
class Heartbeat:
    chat: str
    conversation: str  # the chat itself, or the thread where it speaks
    channel: str  # see Address
    private: bool
    person: str  # its keeper, with whose rights it acts
    name: str
    language: str
    zone: str
    zone_is_fixed: bool = False  # or else it follows the keeper's
    seconds: int  # a whole sleep
    wakes: datetime | None = None  # None while it is off
    stirs: datetime | None = None  # when its drives are next looked at, asleep or not
    quiet: str = ""  # "22:00-08:00"
    budget: int  # model calls a day
    spent: int = 0
    day: str = ""  # the local date of `spent`
    instruction: str = ""
    instructor: str = ""  # the key of the one who wrote it
    job: int = 0  # its latest

    @property
    def address(self) -> Address:
        return Address(Conversation.from_key(self.conversation), channel=self.channel)

    @property
    def whole_chat(self) -> Conversation:
        return Conversation.from_key(self.chat)

    @property
    def keeper(self) -> Person:
        return Person.from_key(self.person, self.name, self.language)


@dataclass(frozen=True, kw_only=True)
class Drive:
    chat: str
    name: str  # a built-in one's, or a label: "N1"
    seconds: int  # until its need is full; 0 if it is switched off
    need: str = ""  # a person's own, in their words
    person: str = ""
    since: datetime | None = None  # when that need began to grow


@dataclass(frozen=True)
class Following:
    chat: str
    source: str
    person: str  # who asked for it


class Kind(StrEnum):
    NEWS = "news"
    FAULT = "fault"  # a source could not be read
    DRIVE = "drive"


class Stage(StrEnum):
    WAITING = "waiting"
    TOLD = "told"  # the chat has heard of it, but the model has not
    DONE = "done"  # its text is gone, and its id stays to be recognised


@dataclass(frozen=True, kw_only=True)
class Signal:
    """An event on the bus."""

    chat: str
    kind: Kind
    source: str  # or the drive's name
    id: str
    text: str
    priority: Priority
    at: datetime
    stage: Stage = Stage.WAITING
    told: datetime | None = None  # the last time
    times: int = 0  # a drive raises the same matter again while it lasts


@dataclass(frozen=True)
class Snapshot:
    source: str
    due: datetime  # the next poll
    taken: datetime | None = None  # the last that succeeded
    failed: datetime | None = None  # the first of those that have failed since
    items: tuple[Item, ...] = ()
    seen: tuple[str, ...] = ()  # digests of ids, the latest first


class Heartbeats(Protocol):
    async def put(self, record: Heartbeat | Drive | Following | Signal | Snapshot) -> None: ...

    async def remove(self, record: Drive | Following | Signal | Snapshot) -> None: ...

    async def get(self, chat: str) -> Heartbeat | None: ...

    async def due(self, now: datetime, platforms: Collection[str], limit: int) -> list[Heartbeat]:
        """Those that wake or stir by then, the earliest first. One indexed read."""

    async def sleep_on(self, moves: Sequence[tuple[Heartbeat, Heartbeat]]) -> None:
        """Gives each the times of its second, unless its times have changed or an event has come since."""

    async def drives(self, chat: str) -> list[Drive]:
        """Those that the chat has added or tuned."""

    async def followed(self, chat: str) -> list[Following]: ...

    async def followers(self, source: str, limit: int | None = None) -> list[Following]:
        """Of the chats whose heartbeat is on."""

    async def add(self, signal: Signal) -> bool:
        """False if it has been seen."""

    async def open_signals(self, chat: str, limit: int) -> list[Signal]:
        """Those that are not done: the critical, the high, and then the oldest."""

    async def raised(self, chat: str) -> list[Signal]:
        """By drives, at any stage."""

    async def drop_signals(self, chat: str, source: str, *kinds: Kind) -> None: ...

    async def forget_before(self, moment: datetime) -> None:
        """Drops the events that were last raised or told before it."""

    async def snapshot(self, source: str) -> Snapshot | None: ...

    async def stale(self, now: datetime) -> list[str]:
        """The sources whose poll is due."""
