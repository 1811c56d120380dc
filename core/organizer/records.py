"""Reminders, tasks and hypotheses. Each belongs to one chat, and is numbered within it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Protocol, TypeVar

from core.events import Conversation
from core.preferences import Preference


@dataclass(frozen=True, kw_only=True)
class Item:
    letter: ClassVar[str]
    listed: ClassVar[str]  # the command that lists them
    counter: ClassVar[Preference]  # holds the chat's last number, which is never given again

    chat: str
    number: int
    text: str
    person: str
    name: str
    at: datetime  # when it was asked for
    message: str = ""  # the platform's id of the message that made it, whose edit changes it

    @property
    def label(self) -> str:
        return f"{self.letter}{self.number}"


@dataclass(frozen=True)
class Option:
    """One reading of a time."""

    due: datetime
    zone: str
    rule: str = ""  # see core.recurrence; empty for once


@dataclass(frozen=True, kw_only=True)
class Reminder(Item):
    letter = "R"
    listed = "reminders"
    counter = Preference.LAST_REMINDER

    conversation: str
    channel: str  # see Address
    private: bool
    language: str
    zone: str
    rule: str = ""
    due: datetime | None = None  # when it fires; None before its time is known, and after its last
    planned: datetime | None = None  # its own time, which a snooze leaves as it is
    asked: datetime | None = None  # when its author was asked for the time, until they answer
    options: tuple[Option, ...] = ()
    fired: datetime | None = None  # the last time
    closed: bool = False


@dataclass(frozen=True, kw_only=True)
class Task(Item):
    letter = "T"
    listed = "tasks"
    counter = Preference.LAST_TASK

    important: bool = False
    urgent: bool = False
    due: datetime | None = None
    zone: str = "UTC"
    needs: tuple[int, ...] = ()  # the tasks that come first
    done: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Hypothesis(Item):
    letter = "H"
    listed = "hypotheses"
    counter = Preference.LAST_HYPOTHESIS

    prior: str  # a decimal, kept exactly


@dataclass(frozen=True, kw_only=True)
class Evidence:
    chat: str
    hypothesis: int
    number: int
    text: str
    if_true: str
    if_false: str
    person: str
    name: str
    at: datetime
    withdrawn: bool = False


Kind = TypeVar("Kind", bound=Item)


class Organizer(Protocol):
    async def put(self, item: Item | Evidence) -> None: ...

    async def get(self, kind: type[Kind], chat: str, number: int) -> Kind | None: ...

    async def made_by(self, kind: type[Kind], chat: str, message: str) -> Kind | None: ...

    async def remove(self, item: Item) -> None:
        """A hypothesis takes its evidence with it."""

    async def reminders(self, chat: str, person: str) -> list[Reminder]:
        """Those that are set, or wait for their time to be named."""

    async def question(self, conversation: Conversation, person: str, since: datetime) -> Reminder | None:
        """The latest that the person was asked about, here or outside any thread."""

    async def last_fired(self, chat: str, person: str) -> Reminder | None: ...

    async def due(self, now: datetime, platforms: Collection[str], limit: int) -> list[Reminder]: ...

    async def forget_spent(self, chat: str, before: datetime) -> None:
        """Drops reminders that have had no time to come since then."""

    async def tasks(self, chat: str, *, done: bool | None = False) -> list[Task]: ...

    async def hypotheses(self, chat: str) -> list[Hypothesis]: ...

    async def evidence(self, chat: str, hypothesis: int | None = None) -> list[Evidence]: ...

    async def anything_due(self, chat: str, until: datetime) -> bool:
        """Whether an open task or a reminder of the chat falls due by then. One indexed read."""
