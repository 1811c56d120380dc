"""Commands as data: what they are called, who may use them, and what they wait for."""

import difflib
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from core.access.records import Standing
from core.events import Event
from core.texts import Phrase

if TYPE_CHECKING:
    from core.turn import Turn

_TYPED = re.compile(r"/(\w+)(?:\s+(.*))?", re.DOTALL)
_FORMAL = re.compile(r"[PJ]?\d|all$|because\b", re.IGNORECASE)


class Pace(Enum):
    AT_ONCE = auto()  # waits for nothing
    ASIDE = auto()  # concerns neither documents nor talk, so it waits only for its like
    READS = auto()  # waits for earlier changes, but not for the model
    CHANGES = auto()  # waits for everything earlier
    THINKS = auto()  # the same, and calls the model, so `/stop` can end it


@dataclass(frozen=True)
class Command:
    name: str  # one word, or two for a subcommand: "doc open"
    run: Callable[["Turn", str], Awaitable[None]]
    pace: Pace
    arguments: str = ""  # for help: "N INSTRUCTION"
    least: Standing = Standing.MEMBER
    bare: Pace | None = None  # the pace without arguments, where that only shows something
    spoken: bool = False  # its name also opens plain requests, such as "save it" or "review the contract"

    @property
    def summary(self) -> Phrase:
        return Phrase("command-" + self.name.replace(" ", "-"))

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.arguments}".strip()


class CommandTable:
    def __init__(self, commands: Iterable[Command], main: Sequence[str]) -> None:
        """`main` names those of the short help. They come first everywhere."""
        named = {command.name: command for command in commands}
        self.main = [named[name] for name in main]
        self.commands = {command.name: command for command in self.main} | named

    def match(self, text: str) -> tuple[Command, str] | None:
        """The command that the text calls, and its arguments."""
        if not (typed := _TYPED.fullmatch(text.strip())):
            return None
        name, arguments = typed[1].lower(), typed[2] or ""
        second, rest = split_word(arguments)
        if command := self.commands.get(f"{name} {second.lower()}"):
            return command, rest
        return (self.commands[name], arguments) if name in self.commands else None

    def pace(self, event: Event) -> Pace:
        if found := self.match(event.text):
            command, arguments = found
            return command.pace if arguments or event.attachments else command.bare or command.pace
        if event.attachments:
            return Pace.CHANGES
        return Pace.THINKS if is_talk(event) else Pace.READS

    def is_command(self, words: str) -> bool:
        """Whether words without a slash are a command: "new" is, "new ideas, please" is not."""
        if not (found := self.match("/" + words)):
            return False
        command, arguments = found
        if command.name == "help":  # the usual opening of a plain request
            return arguments in ("", "all", *self.commands)
        if command.spoken:
            return not arguments or bool(_FORMAL.match(arguments))
        return bool(command.arguments) or not arguments

    def nearest(self, text: str) -> str | None:
        names = {name.split()[0] for name in self.commands}
        return next(iter(difflib.get_close_matches(split_word(text)[0][1:].lower(), names, n=1)), None)

    def menu(self, language: str) -> list[tuple[str, str]]:
        """Each first word once, where the first command with that word stands."""
        words = dict.fromkeys(name.split()[0] for name in self.commands)
        return [
            (word, self.commands[word].summary.plain(language)) for word in words if word in self.commands
        ]


def is_talk(event: Event) -> bool:
    """Words for the model, as opposed to a command (known or not), a file or nothing."""
    text = event.text.strip()
    return bool(text) and not event.attachments and not _TYPED.fullmatch(text)


def split_word(text: str) -> tuple[str, str]:
    first, rest, *_ = [*text.split(maxsplit=1), "", ""]
    return first, rest
