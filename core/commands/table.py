"""Commands as data: what they are called, who may use them, and what they wait for."""

import difflib
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from core.access.records import Standing
from core.events import Conversation, Event
from core.preferences import EVERYONE
from core.routing import read_errand
from core.texts import Phrase

if TYPE_CHECKING:
    from core.turn import Turn

MENU_SIZE = 100  # Telegram's cap

_TYPED = re.compile(r"/(\w+)(?:\s+(.*))?", re.DOTALL)
_FORMAL = re.compile(r"[PJ]?\d|all$|because\b", re.IGNORECASE)
_AS_A_SENTENCE = re.compile(r"(?:an?|the|this|that|it|my|our|for|to|on|of|with|is) ", re.IGNORECASE)
_PROSE = re.compile(
    r"\W*(?:TEXT|QUESTION|PROMPT|TEMPLATE|TITLE|WORDS|ANSWERS|CHANGE|REPOSITORY|PRIOR|NUMBER\|TITLE)"
)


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
    mendable: bool = False  # a change that is safe to run again when its message is edited
    about: str | Phrase = ""  # a stored command's or a plugin's description, in its author's words
    topic: str = "own"  # of `/help`; the catalog gives each built-in command its own

    @property
    def summary(self) -> Phrase:
        if self.about:
            return Phrase("stored-about", text=self.about)
        return Phrase("command-" + self.name.replace(" ", "-"))

    @property
    def takes_prose(self) -> bool:
        """Whether its arguments may open like any sentence, as their description shows."""
        return bool(_PROSE.match(self.arguments))

    def pace_with(self, arguments: str, event: Event) -> Pace:
        return self.pace if arguments or event.attachments else self.bare or self.pace

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.arguments}".strip()


class CommandTable:
    """The built-in commands and the plugins'. `here` adds those that a chat has besides."""

    def __init__(
        self, commands: Iterable[Command], main: Sequence[str], shipped: Sequence[Command] = ()
    ) -> None:
        """`main` names those of the main job, which come first in menus. `shipped` may be overridden."""
        named = {command.name: command for command in commands}
        self.main = [named[name] for name in main]
        self.commands = {command.name: command for command in self.main} | named
        self.reserved = frozenset(name.split()[0] for name in named)
        self.added: list[Command] = []  # in a view: those that are not built in, the nearest and newest first
        self.stored: dict[str, Sequence[Command]] = {}  # by a chat's key, or EVERYONE
        self.watchers: list[Callable[[str], None]] = []  # each is told the scope that has changed
        self.topics = [*dict.fromkeys(command.topic for command in (*named.values(), *shipped))]
        self.shipped = shipped
        self._plugged: list[Command] = []
        self._root = self
        self._views: dict[str, CommandTable] = {}

    def here(self, conversation: Conversation | None = None) -> "CommandTable":
        """With the stored commands that the chat sees, or else those that all see. Reads nothing.

        A view does not follow later changes, so ask for it anew each time.
        """
        root = self._root
        scope = conversation.whole_chat.key if conversation else EVERYONE
        scope = scope if root.stored.get(scope) else EVERYONE
        if scope not in root._views:
            root._views[scope] = root._view(scope)
        return root._views[scope]

    def extend(self, commands: Sequence[Command]) -> None:
        """Adds a plugin's commands, before any platform listens. No stored command can take their place."""
        self.commands |= {command.name: command for command in commands}
        self.reserved |= {command.name for command in commands}
        self._plugged += [command for command in commands if command.least < Standing.OWNER]
        self._views.clear()

    def hold(self, scope: str, commands: Sequence[Command]) -> None:
        """Replaces the scope's stored commands."""
        if scope not in self.stored or list(self.stored[scope]) != list(commands):
            self.stored[scope] = commands
            self._views.clear()
            for watcher in self.watchers:
                watcher(scope)

    def _view(self, scope: str) -> "CommandTable":
        added: dict[str, Command] = {}
        stored = (*self.stored.get(scope, ()), *self.stored.get(EVERYONE, ()))
        for command in (*stored, *self._plugged, *self.shipped):
            if command.name not in self.reserved or command in self._plugged:
                added.setdefault(command.name, command)
        view = copy(self)
        view.added = list(added.values())
        view.commands = {command.name: command for command in self.main} | added | self.commands
        return view

    def match(self, text: str) -> tuple[Command, str] | None:
        """The command that the text calls, and its arguments."""
        if not (typed := _TYPED.fullmatch(text.strip())):
            return None
        name, arguments = typed[1].lower(), typed[2] or ""
        second, rest = split_word(arguments)
        if command := self.commands.get(f"{name} {second.lower()}"):
            return command, rest
        return (self.commands[name], arguments) if name in self.commands else None

    def called(self, event: Event) -> tuple[Command, str] | None:
        """The same, among the commands of the event's chat."""
        return self.here(event.conversation).match(event.text) if "/" in event.text else None

    def pace(self, event: Event) -> Pace:
        if found := self.called(event):
            command, arguments = found
            return command.pace_with(arguments, event)
        if event.attachments:
            return Pace.THINKS if event.has_media else Pace.CHANGES
        return Pace.THINKS if is_talk(event) else Pace.READS

    def is_command(self, words: str) -> bool:
        """Whether words without a slash are a command: "new" is, "new ideas, please" is not."""
        if not (found := self.match("/" + words)):
            return False
        command, arguments = found
        if command.name == "help":  # the usual opening of a plain request
            return arguments in ("", "all", *self.commands, *self.topics)
        if (errand := read_errand(words)) and errand.line.lower() != f"/{words}".lower():
            return False  # "ask Anna to approve 6"
        if command.spoken or (_AS_A_SENTENCE.match(arguments) and not command.takes_prose):
            return not arguments or bool(_FORMAL.match(arguments))
        return bool(command.arguments) or not arguments

    def nearest(self, text: str) -> str | None:
        names = {name.split()[0] for name in self.commands}
        return next(iter(difflib.get_close_matches(split_word(text)[0][1:].lower(), names, n=1)), None)

    def menu(self, language: str) -> list[tuple[str, str]]:
        """Each first word once, where the first command with that word stands.

        A tap sends a command bare, so the first to make room are built-ins that need arguments.
        """
        words = dict.fromkeys(name.split()[0] for name in self.commands)
        listed = [self.commands[word] for word in words if word in self.commands]
        kept = {command.name for command in (*self.main, *self.added)}
        spare = [one for one in listed if one.name not in kept and one.arguments[:1] not in ("", "[")]
        left_out = [*reversed(spare), *reversed(self.added)][: max(len(listed) - MENU_SIZE, 0)]
        names = {command.name for command in left_out}
        return [(one.name, one.summary.plain(language)) for one in listed if one.name not in names]


def is_talk(event: Event) -> bool:
    """Words for the model, as opposed to a command (known or not), a file or nothing."""
    text = event.text.strip()
    return bool(text) and not event.attachments and not _TYPED.fullmatch(text)


def split_word(text: str) -> tuple[str, str]:
    first, rest, *_ = [*text.split(maxsplit=1), "", ""]
    return first, rest
