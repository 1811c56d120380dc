"""Pages and forms in no platform's shape, with their texts already in the reader's language."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from core.events import Conversation
from core.replies import Button
from core.richtext import RichText


@dataclass(frozen=True)
class Listed:
    chat: Conversation  # where the document is seen, and where its buttons act
    text: RichText
    buttons: tuple[Button, ...]


@dataclass(frozen=True)
class Home:
    language: str
    admitted: bool
    buttons: tuple[Button, ...] = ()  # for the private chat
    waiting: tuple[Listed, ...] = ()  # the documents in which something waits for the reader
    others: tuple[Listed, ...] = ()
    more: int = 0  # documents left out


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    about: str = ""


class Input(Enum):
    TEXT = auto()
    CHOICE = auto()  # one of the field's choices
    SEARCH = auto()  # one of those that `Overview.suggest` gives


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    input: Input
    hint: str = ""
    optional: bool = False
    choices: tuple[Choice, ...] = ()
    initial: Choice | None = None


class FormKind(StrEnum):
    NEW = "new"
    PROPOSAL = "proposal"
    SECTION = "section"
    PICKER = "picker"


@dataclass(frozen=True)
class FormKey:
    """What the platform keeps with an open form. It grants nothing: rights are checked on each use."""

    kind: FormKind
    document: int | None = None
    proposal: str = ""


@dataclass(frozen=True)
class Form:
    key: FormKey
    title: str
    submit: str
    cancel: str
    note: RichText
    fields: tuple[Field, ...]


class Unfit(Exception):
    """An answer that cannot stand. The form stays open, with the reason under that field."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(reason)
        self.field, self.reason = field, reason
