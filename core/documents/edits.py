"""An edit is a value that can be stored, shown as a proposal, and applied to a later version."""

from dataclasses import dataclass
from typing import Literal

from core.documents.parsing import with_content
from core.documents.tree import Document, Section
from core.texts import Refusal


@dataclass(frozen=True)
class SetText:
    """Replaces all below a section's head."""

    section: int
    text: str
    kind: Literal["set-text"] = "set-text"

    def apply(self, document: Document) -> Document:
        section = document.get(self.section)
        if section is None:
            raise Refusal("section-gone")
        last = document.source.endswith(section.source)
        return document.replacing(with_content(document, section, _framed(section, self.text, last)))


Edit = SetText


def _framed(section: Section, text: str, last: bool) -> str:
    """The text inside the white space that the old one had, so that the neighbours do not move."""
    old = section.content
    if old.strip():
        return old[: len(old) - len(old.lstrip())] + text.strip() + old[len(old.rstrip()) :]
    gap = section.head[len(section.head.rstrip()) :]
    before = "" if not section.head or gap.count("\n") > 1 else "\n" if "\n" in gap else "\n\n"
    return before + text.strip() + ("\n" if last else "\n\n")
