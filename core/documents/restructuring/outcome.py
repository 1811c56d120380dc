"""What a change of structure gives: the new text, and what a person should know before accepting it."""

from dataclasses import dataclass

from core.documents.tree import Document
from core.texts import Phrase


@dataclass(frozen=True)
class Outcome:
    document: Document
    renumbered: tuple[
        tuple[str, str], ...
    ] = ()  # old and new; clauses that only follow their parent are left out
    warnings: tuple[Phrase, ...] = ()
