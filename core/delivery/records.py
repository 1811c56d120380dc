"""The inbox and the outbox."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from core.events import Address, Conversation, Event
from core.replies import Reply


@dataclass
class Entry:
    """An event in the inbox."""

    number: int  # the order of arrival
    event: Event
    retries: int = 0  # automatic ones since a person last asked
    preview: str | None = None  # the message in which its answer is being streamed
    document: int | None = None  # the one it was meant for, whatever is open when it is retried
    tries: int = 0  # times that it was taken up after a crash, and the process died again
    revived: bool = False  # it was kept, so the chat has moved on since it was written
    gathering: bool = False  # more of it may come, so no worker starts it yet
    over_limit: float = 0.0  # the seconds by which it came too soon


@dataclass(frozen=True)
class Letter:
    """A reply in the outbox."""

    number: int
    to: Address
    reply: Reply
    replacing: str | None
    parts_sent: int


class Inbox(Protocol):
    async def add(self, events: Sequence[Event], at: datetime) -> list[Entry]:
        """Skips events seen before, and edits that change no word. An edit ends its kept original."""

    async def join(self, first: int, piece: int, whole: Event) -> bool:
        """Makes the entry `first` the whole message, and finishes its piece. False if it no longer waits."""

    async def rewrite(self, number: int, event: Event) -> bool:
        """Gives the entry another event, and no preview. False if it no longer waits."""

    async def mark(self, entry: Entry) -> None:
        """Stores `gathering` and `over_limit`."""

    async def suspect(self, conversation: Conversation) -> None:
        """Its worker has died, so its waiting entries have had a try."""

    async def remembers(self, conversation: Conversation, message_id: str) -> bool: ...

    async def came_in_pieces(self, conversation: Conversation, message_id: str) -> bool: ...

    async def note_tries(self, numbers: Collection[int], change: int) -> None: ...

    async def waiting(self, conversation: Conversation | None = None) -> list[Entry]: ...

    async def gathering(self) -> list[Entry]: ...

    async def conversations(self) -> list[Conversation]:
        """Those in which something waits."""

    async def note_preview(self, number: int, message: str | None) -> None: ...

    async def finish(self, number: int) -> None:
        """Drops the event's content and keeps its id, to recognise a redelivery.

        If it was finished already, as by another worker, the transaction is dropped whole.
        """

    async def keep(self, entry: Entry, retry_at: datetime | None) -> None:
        """Sets a failed request aside, to be retried on request, and unasked from `retry_at` on."""

    async def kept(self, conversation: Conversation) -> list[Entry]: ...

    async def due_for_retry(self, now: datetime) -> list[Entry]: ...

    async def revive(self, number: int, retries: int) -> Entry | None:
        """Makes a kept request wait again; None if it is no longer kept."""

    async def forget_old(self, before: datetime) -> None:
        """Drops finished and kept entries, never waiting ones."""


class Outbox(Protocol):
    async def add(self, to: Address, reply: Reply, replacing: str | None = None) -> None:
        """A reply for the web page is posted there at once, or to the messenger if nobody is signed in."""

    async def conversations(self, platforms: Collection[str]) -> list[Conversation]: ...

    async def waiting(self, conversation: Conversation) -> list[Letter]: ...

    async def note_progress(self, number: int, parts_sent: int) -> None: ...

    async def remove(self, number: int) -> None: ...

    async def set_aside(self, number: int, reason: str) -> None:
        """Keeps a reply that the platform refuses for good, out of the way of later ones."""


@dataclass(frozen=True)
class Whereabouts:
    """Of a chat that has moved or shut the bot out. Everything stored stays under its first id."""

    chat: Conversation
    now_at: str = ""
    shut_out: bool = False


class Chats(Protocol):
    async def all(self) -> list[Whereabouts]: ...

    async def note(self, whereabouts: Whereabouts) -> None: ...
