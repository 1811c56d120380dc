"""What a change of structure gives: the new text, and what a person should know before accepting it."""

from dataclasses import dataclass, replace
from typing import Self

from core.documents.tree import Document
from core.texts import Phrase


@dataclass(frozen=True)
class Outcome:
    document: Document
    # Old and new. Clauses that only follow their parent, as 4.2 does 4, are left out.
    renumbered: tuple[tuple[str, str], ...] = ()
    warnings: tuple[Phrase, ...] = ()  # they name places by their new numbers

    def warning(self, *warnings: Phrase) -> Self:
        return replace(self, warnings=(*self.warnings, *warnings))
