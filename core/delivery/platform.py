"""The port that Telegram, Slack and the terminal implement."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from core.events import Address, Attachment, Conversation, Event
from core.replies import Button, File
from core.richtext import RichText

# Returns once the events are committed. If it raises, the platform must not be told "ok".
Receiver = Callable[[Sequence[Event]], Awaitable[None]]


class PlatformError(Exception):
    """Its text goes to the log, so it never holds a token."""


class Throttled(PlatformError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"retry after {seconds} s")
        self.seconds = seconds


class Unreachable(PlatformError):
    """The network or the service failed; the same call may work later."""


class Rejected(PlatformError):
    """The service refused, and will again: the bot is blocked, or the chat is gone."""


class Unauthorized(Rejected):
    """The token is wrong. Replies wait, since it will be put right."""


class Platform(Protocol):
    """Makes one attempt per call and raises a PlatformError; retries and pacing are the courier's."""

    name: str
    preview_gap: float  # seconds between any two previews, where a limit covers all chats together

    async def listen(self, receive: Receiver) -> None:
        """Hands over events until cancelled, reconnecting by itself. Raises Unauthorized."""

    def fits(self, text: RichText) -> bool:
        """Whether one message, buttons included, can hold this text."""

    def pause(self, to: Conversation) -> float:
        """Seconds to leave between two calls for this chat."""

    async def preview(self, to: Address, text: RichText, message: str | None) -> str | None:
        """Shows unfinished text in `message`, or in a new one. Returns that message's id."""

    async def send(
        self, to: Address, text: RichText, buttons: Sequence[Button], replacing: str | None
    ) -> None:
        """Sends text that fits, in place of the preview `replacing` if that still exists."""

    async def send_file(self, to: Address, file: File) -> None: ...

    async def fetch(self, attachment: Attachment) -> bytes:
        """Reads at most MAX_FILE_BYTES + 1 bytes, so that the caller can tell a file that is too large."""

    async def close(self) -> None: ...
