"""What goes back to any platform, in one shape."""

from dataclasses import dataclass

from core.richtext import RichText

MAX_BUTTON_BYTES = 64  # Telegram's cap, the smallest of the platforms'


@dataclass(frozen=True)
class Button:
    """Pressing it is the same as typing its command."""

    label: str
    command: str

    def __post_init__(self) -> None:
        if len(self.command.encode()) > MAX_BUTTON_BYTES:
            raise ValueError(f"A button's command is limited to {MAX_BUTTON_BYTES} bytes: {self.command}")


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class Reply:
    text: RichText
    buttons: tuple[Button, ...] = ()
    file: File | None = None
