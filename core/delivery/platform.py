"""The port that Telegram, Slack and the terminal implement."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol, runtime_checkable

from core.events import Address, Attachment, Conversation, Event
from core.findings import Finding
from core.replies import Button, File
from core.richtext import RichText

# Returns once the events are committed. If it raises, the platform must not be told "ok".
Receiver = Callable[[Sequence[Event]], Awaitable[None]]

ALBUM_SIZE = 10  # in Telegram and in Slack


class PlatformError(Exception):
    """Its text goes to the log, so it never holds a token."""


class Throttled(PlatformError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"retry after {seconds} s")
        self.seconds = seconds


class Unreachable(PlatformError):
    """The network or the service failed; the same call may work later."""


class Rejected(PlatformError):
    """The service refused, and will again."""


class Unauthorized(Rejected):
    """The token is wrong. Replies wait, since it will be put right."""


class ShutOut(Rejected):
    """The bot is blocked, or no longer in the chat."""


class Platform(Protocol):
    """Makes one attempt per call and raises a PlatformError; retries and pacing are the courier's."""

    name: str
    preview_gap: float  # seconds between any two previews, where a limit covers all chats together
    writes_first: bool  # whether the bot may begin a private chat
    listening: bool  # whether events can reach the bot just now

    async def listen(self, receive: Receiver) -> None:
        """Hands over events until cancelled, reconnecting by itself. Raises Unauthorized."""

    def fits(self, text: RichText) -> bool:
        """Whether one message, buttons included, can hold this text."""

    def pause(self, to: Conversation) -> float:
        """Seconds to leave between two calls for this chat."""

    async def preview(self, to: Address, text: RichText, message: str | None) -> str | None:
        """Shows unfinished text in `message`, or in a new one. Returns that message's id."""

    async def typing(self, event: Event) -> None:
        """Shows for about five seconds that an answer is coming, where the platform can."""

    async def stream(self, event: Event, text: RichText, message: str | None) -> str | None:
        """A preview of the answer to this event, by the platform's own means of streaming if it has any.

        The text mostly grows, but may be anything, and is given again every 20 s if it stands still.
        The id is opaque, is stored, and comes back here or to `send`, also after a restart.
        """

    async def send(
        self, to: Address, text: RichText, buttons: Sequence[Button], replacing: str | None
    ) -> None:
        """Sends text that fits, in place of `replacing` (a preview or a pressed message) if it exists."""

    async def send_file(self, to: Address, file: File) -> None: ...

    async def fetch(self, attachment: Attachment) -> bytes:
        """Reads at most MAX_FILE_BYTES + 1 bytes, so that the caller can tell a file that is too large."""

    async def examine(self) -> list[Finding]:
        """Checks tokens and rights live, changing nothing. A failure is a finding, not an error."""

    async def close(self) -> None: ...


@runtime_checkable
class Albums(Protocol):
    """A platform that can show pictures together. Any other is sent each as a file."""

    async def send_album(self, to: Address, pictures: Sequence[File]) -> None:
        """From one to ALBUM_SIZE of them, in one message."""
