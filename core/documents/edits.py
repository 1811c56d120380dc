"""An edit is a value that can be stored, shown as a proposal, and applied to a later version."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from core.documents import restructuring
from core.documents.evident import literal
from core.documents.merging import merged
from core.documents.parsing import parse, with_content
from core.documents.references import references
from core.documents.restructuring.outcome import Outcome
from core.documents.terms import rename_term
from core.documents.tree import Document, Kind, Markup, Section
from core.documents.wording import replace_text
from core.texts import Phrase


@dataclass(frozen=True)
class SetText:
    """Replaces all below a section's head."""

    section: int
    text: str
    kind: Literal["set-text"] = "set-text"

    def apply(self, document: Document) -> Outcome:
        section = document.present(self.section)
        last = document.source.endswith(section.source)
        text = literal(self.text) if document.markup is Markup.MARKDOWN else self.text
        return Outcome(document.replacing(with_content(document, section, _framed(section, text, last))))


@dataclass(frozen=True)
class Insert:
    anchor: int
    before: bool
    title: str
    text: str
    kind: Literal["insert"] = "insert"

    def apply(self, document: Document) -> Outcome:
        return restructuring.insert(
            document, anchor=self.anchor, before=self.before, title=self.title, text=self.text
        )


@dataclass(frozen=True)
class Move:
    section: int
    anchor: int
    before: bool
    kind: Literal["move"] = "move"

    def apply(self, document: Document) -> Outcome:
        return restructuring.move(document, section=self.section, anchor=self.anchor, before=self.before)


@dataclass(frozen=True)
class Delete:
    section: int
    kind: Literal["delete"] = "delete"

    def apply(self, document: Document) -> Outcome:
        return restructuring.delete(document, section=self.section)


@dataclass(frozen=True)
class Repeal:
    section: int
    kind: Literal["repeal"] = "repeal"

    def apply(self, document: Document) -> Outcome:
        return restructuring.repeal(document, section=self.section)


@dataclass(frozen=True)
class Retitle:
    section: int
    title: str
    kind: Literal["retitle"] = "retitle"

    def apply(self, document: Document) -> Outcome:
        return restructuring.retitle(document, section=self.section, title=self.title)


@dataclass(frozen=True)
class Renumber:
    kind: Literal["renumber"] = "renumber"

    def apply(self, document: Document) -> Outcome:
        return restructuring.renumber(document)


@dataclass(frozen=True)
class Replace:
    old: str
    new: str
    within: int | None = None
    kind: Literal["replace"] = "replace"

    def apply(self, document: Document) -> Outcome:
        return Outcome(replace_text(document, self.old, self.new, self.within))


@dataclass(frozen=True)
class RenameTerm:
    old: str
    new: str
    kind: Literal["rename-term"] = "rename-term"

    def apply(self, document: Document) -> Outcome:
        renamed, warnings = rename_term(document, self.old, self.new)
        return Outcome(renamed, warnings=warnings)


@dataclass(frozen=True)
class Merge:
    """Takes in what the other side did to the version that they were sent."""

    sent: Document
    returned: Document  # with only those of their changes that are taken
    file: int = 0  # the document that their file is kept as
    parts: tuple[int, ...] = ()  # the ids of what is taken from it; none for all
    kind: Literal["merge"] = "merge"

    def apply(self, document: Document) -> Outcome:
        return merged(self.sent, self.returned, document)


Edit = SetText | Insert | Move | Delete | Repeal | Retitle | Renumber | Replace | RenameTerm | Merge


def side_effects(old: Document, new: Document) -> Iterator[Phrase]:
    """What a new text for one section may do to the rest, unnoticed."""
    kept = {section.id for section in new.walk()}
    if lost := {section.id: section.number for section in old.walk() if section.id not in kept}:
        numbers = {section.id: section.number for section in old.walk()}
        citing = [
            numbers[one.section]
            for one in references(old)
            if one.section in kept and lost.keys() & one.targets
        ]
        if citing:
            yield Phrase("set-loses-cited", places=", ".join(dict.fromkeys(filter(None, citing))))
        if old.in_force:
            yield Phrase("set-loses-in-force", numbers=", ".join(lost.values()))
    if _outline(parse(new.source, new.markup)) not in (
        _outline(new),
        _outline(parse(old.source, old.markup)),
    ):
        yield Phrase("set-changes-outline")


def _outline(document: Document) -> list[str]:
    return [section.number for section in document.walk() if section.kind is not Kind.CLAUSE]


def _framed(section: Section, text: str, last: bool) -> str:
    """The text inside the white space that the old one had, so that the neighbours do not move."""
    old = section.content
    if old.strip():
        return old[: len(old) - len(old.lstrip())] + text.strip() + old[len(old.rstrip()) :]
    gap = section.head[len(section.head.rstrip()) :]
    before = "" if not section.head or gap.count("\n") > 1 else "\n" if "\n" in gap else "\n\n"
    return before + text.strip() + ("\n" if last else "\n\n")
