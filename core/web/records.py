"""Who is signed in on the page, what they have asked there, and the replies."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from core.conversation.records import Message
from core.events import Address, Conversation, Event, Person
from core.replies import File, Reply
from core.richtext import RichText

VIA = "web"  # an address with it holds the request's id as its `fallback`
UPLOAD = "web:"  # before a request's id, the handle of its file


@dataclass(frozen=True)
class Session:
    """One person in one chat. Until its link is opened, it expires with the link."""

    person: Person
    address: Address
    private: bool
    expires: datetime

    @property
    def chat(self) -> Conversation:
        return self.address.conversation.whole_chat


class Progress(StrEnum):
    WAITING = "waiting"
    KEPT = "kept"
    FINISHED = "finished"


@dataclass(frozen=True)
class Request:
    """Something typed or pressed on the page."""

    id: str
    text: str
    file_name: str
    at: datetime
    anchor: int  # the last message that the page showed; 0 for none
    head: int  # the conversation's, at the time
    progress: Progress
    message: int  # the stored message that it became; 0 for none
    preview: RichText | None


@dataclass(frozen=True)
class Posted:
    """A reply on the page, without its file's content."""

    number: int
    request: str
    head: int  # the conversation's, at the time
    moved: bool  # that is another than at the time of the request
    reply: Reply
    file_name: str
    follows: bool = False  # it is what came after the words of the stored answer `head`


class WebRecords(Protocol):
    """Links and tokens are known only by their digests. A session sees its person's rows in its chat."""

    async def offer(self, link: str, session: Session) -> None: ...

    async def redeem(self, link: str, now: datetime) -> Session | None:
        """Uses the link up."""

    async def sign_in(self, token: str, session: Session) -> None: ...

    async def session(self, token: str, now: datetime) -> Session | None: ...

    async def is_in_use(self, now: datetime) -> bool: ...

    async def sign_out(self, token: str) -> None: ...

    async def sign_out_everywhere(self, person: Person) -> None:
        """Their links that are not yet opened end too."""

    async def forget_old(self, now: datetime, asked_before: datetime) -> None: ...

    async def ask(self, event: Event, shown: str, anchor: int, at: datetime, file: File | None) -> None:
        """Does nothing the second time. A request is listed once its event is in the inbox."""

    async def requests(self, session: Session) -> list[Request]:
        """Oldest first."""

    async def note_preview(self, request: str, text: RichText) -> None: ...

    async def upload(self, request: str) -> bytes | None: ...

    async def replies(self, session: Session) -> list[int]:
        """Their numbers, oldest first."""

    async def posted(self, session: Session, numbers: Collection[int]) -> list[Posted]: ...

    async def file(self, session: Session, number: int) -> File | None: ...

    async def heads(self, chat: Conversation) -> dict[str, int]:
        """By thread, the message that each of the chat's conversations goes on from."""

    async def titles(self, chat: Conversation) -> dict[int, str]:
        """Those that people have given to the chat's conversations."""

    async def erasures(self) -> int:
        """How many there have been."""

    async def messages(self, chat: Conversation, ids: Collection[int]) -> list[Message]:
        """Those of them that are of this chat or its threads."""
