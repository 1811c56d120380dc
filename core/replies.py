"""What goes back to any platform, in one shape."""

import re
from dataclasses import dataclass, replace

from core.richtext import RichText

MAX_BUTTON_BYTES = 64  # Telegram's cap, the smallest of the platforms'
_LABELLED = re.compile(r"^\S+(?: withdraw)? [ACJPS]\d+$|^\S+(?: [a-z]+)? [HRT]\d+\b")


@dataclass(frozen=True)
class Button:
    """Pressing it is the same as typing its command."""

    label: str
    command: str
    document: int | None = None  # the one it was made for, whatever is open when it is pressed

    def __post_init__(self) -> None:
        if not fits_button(self.command):
            raise ValueError(f"A button's command is limited to {MAX_BUTTON_BYTES} bytes: {self.command}")

    def bound(self, document: int | None) -> "Button":
        """A command that names its object, as `/save P3` does, needs no document."""
        return self if self.document or _LABELLED.search(self.command) else replace(self, document=document)

    @property
    def data(self) -> str:
        """What the platform keeps with the button, and hands back when it is pressed."""
        bound = f"{self.command} @{self.document}"
        return bound if self.document and fits_button(bound) else self.command


def fits_button(command: str) -> bool:
    return len(command.encode()) <= MAX_BUTTON_BYTES


def read_button(data: str) -> tuple[str, int | None]:
    """The command and the document."""
    bound = re.fullmatch(r"(.*) @([0-9]{1,18})", data, re.DOTALL)
    return (bound[1], int(bound[2])) if bound else (data, None)


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class Reply:
    text: RichText
    buttons: tuple[Button, ...] = ()
    file: File | None = None
    album: tuple[File, ...] = ()  # PNG and JPEG pictures, shown together
