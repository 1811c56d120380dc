"""The port through which files become documents."""

from dataclasses import dataclass
from typing import Protocol

from core.documents.tree import Document
from core.texts import Phrase


@dataclass(frozen=True)
class Imported:
    document: Document
    notes: tuple[Phrase, ...] = ()  # what was dropped or assumed, for the reply
    newline: str = "\n"  # "\r\n" if every line ended so; the document holds "\n" and an export restores it
    bom: bool = False  # the file was UTF-8 with a byte order mark, which an export restores


class Formats(Protocol):
    async def read(self, name: str, content: bytes) -> Imported:
        """Never blocks other chats. Raises a Refusal that names the cause."""
