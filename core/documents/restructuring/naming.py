"""How sections are named to a person."""

from collections.abc import Iterable

from core.documents.readable import heading
from core.documents.tree import Document, Kind, Section
from core.texts import Phrase, language_of

_MOST_NAMED = 12


def language(document: Document) -> str:
    return language_of("".join(section.title + section.body[:200] for section in document.walk()))


def name(section: Section, tongue: str) -> str:
    """Its number; with its word if it is no article or clause."""
    if section.number and section.kind in (Kind.ARTICLE, Kind.CLAUSE):
        return section.number
    if section.number:
        return heading(section).removesuffix(section.title).rstrip(" .:-–—")
    return section.title or Phrase("structure-unnamed", kind=section.kind.value).plain(tongue)


def listed(sections: Iterable[Section], tongue: str) -> str:
    names = list(dict.fromkeys(name(section, tongue) for section in sections))
    return ", ".join(names[:_MOST_NAMED]) + (f" (+{len(names) - _MOST_NAMED})" if names[_MOST_NAMED:] else "")
