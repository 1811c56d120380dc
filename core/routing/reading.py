"""How the rules read one message."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Route(StrEnum):
    DRAFT = "draft"
    REVIEW = "review"
    SAVE = "save"
    DISCARD = "discard"
    SHOW = "show"
    SUMMARIZE = "summarize"  # or list something, changing nothing
    ASK = "ask"  # what the document says on a subject, with no section named
    CHAT = "chat"


@dataclass(frozen=True)
class Reading:
    route: Route
    section: str | None = None  # the one to act on: "12.1", "12A", "IV", "6(1)(a)"
    sure: bool = True  # False: it looks like drafting, and the route is only the best guess
    also: tuple[str, ...] = ()  # further sections to do the same to: "write 5 and 6"
    mentioned: tuple[str, ...] = ()  # sections named but not to be acted on: the 2 of "align 8 with 2"
    label: str | None = None  # a proposal named instead of a section: "P3"
    whole: bool = False  # the whole document, or every proposal: "draft everything", "accept all"
    remarks: bool = False  # "fix per the remarks"
    outline: bool = False  # show the list of sections rather than their text
    new_document: bool = False  # "draft a remote work policy"
    removal: bool = False  # the section itself is to go: "delete article 5"
    division: bool = False  # cited as "раздел 2", which is not article 2 in a document that has both
    then: "Reading | None" = None  # what is asked for after a save: "save 2 and write 3"


class Doubt(Enum):
    """What else the words of an errand may be about."""

    SEEN = auto()  # the proposal just seen: "undo that"
    PENDING = auto()  # any of the sender's proposals: "approve 6"


@dataclass(frozen=True)
class Errand:
    """Plain words that stand for a command."""

    line: str  # the command, with its arguments
    doubt: Doubt | None = None
    offered: bool = False  # the person is asked first
    affirms: bool = False  # "I approve", of whatever is at hand, as opposed to "this needs approval"
    title: str = ""  # one of the chat's documents must be called so, or the words mean something else
