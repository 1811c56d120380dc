"""What differs between two versions, unit by unit."""

from collections import Counter
from dataclasses import dataclass

from core.documents.tree import Document, Kind, Section


@dataclass(frozen=True)
class Change:
    before: Section | None
    after: Section | None

    @property
    def section(self) -> Section:
        section = self.after or self.before
        assert section is not None
        return section


def own_content(unit: Section | None) -> str:
    """A unit's text with its clauses, but without the units inside it."""
    if unit is None:
        return ""
    return unit.body + "".join(child.source for child in unit.children if child.kind is Kind.CLAUSE)


def changes(old: Document, new: Document) -> list[Change]:
    before, after = _units(old), _units(new)
    pairs = [Change(before.get(key), unit) for key, unit in after.items()]
    pairs += [Change(unit, None) for key, unit in before.items() if key not in after]
    return [pair for pair in pairs if _wording(pair.before) != _wording(pair.after)]


def same_effect(first: tuple[Document, Document], second: tuple[Document, Document]) -> bool:
    """Whether two steps remove the same words and add the same words, whatever else differs around them."""
    return _effect(*first) == _effect(*second)


def _effect(old: Document, new: Document) -> tuple[Counter[str], Counter[str]]:
    before, after = (Counter(part.head + part.body for part in version.walk()) for version in (old, new))
    return before - after, after - before


def _units(document: Document) -> dict[int, Section]:
    return {section.id: section for section in document.walk() if section.kind is not Kind.CLAUSE}


def _wording(unit: Section | None) -> str | None:
    return unit.head + own_content(unit) if unit else None
