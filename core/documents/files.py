"""The port through which files become documents, and documents files."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

from core.documents.tree import Document
from core.texts import Phrase

if TYPE_CHECKING:
    from core.conversation.drawing import Drawing


@dataclass(frozen=True)
class MarginNote:
    """A comment in a file."""

    author: str
    text: str
    quote: str = ""  # the words it is attached to
    section: int | None = None  # None: the whole document, or a place that was not found


@dataclass(frozen=True)
class Imported:
    document: Document  # with any tracked changes accepted
    notes: tuple[Phrase, ...] = ()  # what was dropped or assumed, for the reply
    newline: str = "\n"  # "\r\n" if every line ended so; the document holds "\n" and an export restores it
    bom: bool = False  # the file was UTF-8 with a byte order mark, which an export restores
    rejected: Document | None = None  # with the tracked changes rejected, if there are any
    comments: tuple[MarginNote, ...] = ()
    origin: str = ""  # an export's mark, if the file still carries one
    # Of a redline that still has changes from its export: with those accepted, and all later ones rejected.
    unanswered: Document | None = None


def source_bytes(source: str, newline: str, bom: bool) -> bytes:
    return source.replace("\n", newline).encode("utf-8-sig" if bom else "utf-8")


class Form(StrEnum):
    DOCX = "docx"
    PDF = "pdf"
    REDLINE = "redline"


@dataclass(frozen=True)
class Export:
    form: Form
    document: Document
    at: datetime
    author: str = "Chancery"  # of a redline's tracked changes
    base: Document | None = None  # what a redline is marked against
    base_name: str = ""  # such as "version 3"; it goes into the file's properties and page header
    comments: tuple[MarginNote, ...] = ()
    origin: str = ""  # kept in a DOCX's `identifier` property, to recognise the file when it comes back


class Formats(Protocol):
    """Never blocks other chats. Raises a Refusal that names the cause."""

    async def read(self, name: str, content: bytes) -> Imported: ...

    async def write(self, export: Export) -> bytes: ...

    async def draw(self, drawing: "Drawing") -> bytes:
        """As a PNG."""
