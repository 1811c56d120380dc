"""Searching the commands, and a document's sections, as a person types."""

from core.commands.table import Command
from core.documents.numbers import find
from core.documents.passages import folded
from core.documents.readable import readable
from core.documents.tree import Document, Kind, Section
from core.documents.views import title_line
from core.overview.records import Choice
from core.richtext import excerpt
from core.turn import Turn

MOST_SUGGESTED = 100
LONGEST_QUERY = 200
LONGEST_NAME = 150


def shown(turn: Turn, words: str) -> str:
    """A document's own words, as a name. No courier hides a secret here, or splits a title of pages."""
    return excerpt(turn.services.secrets.hide(words), LONGEST_NAME)


def commands(turn: Turn, typed: str) -> list[Choice]:
    """By the name, then by the description; failing both, the name that is nearest."""
    table = turn.services.commands.here(turn.conversation)
    typed = folded(typed[:LONGEST_QUERY]).strip().lstrip("/!")
    allowed = [
        command_choice(one, turn.language) for one in table.commands.values() if one.least <= turn.standing
    ]
    found = [one for one in allowed if _has(f"{one.value} {one.about}", typed)]
    found.sort(key=lambda one: not one.value.startswith(typed))
    return (found or [one for one in allowed if one.value == table.nearest(f"/{typed}")])[:MOST_SUGGESTED]


def command_choice(command: Command, language: str) -> Choice:
    return Choice(command.name, command.usage.removeprefix("/"), command.summary.plain(language))


def sections(turn: Turn, document: Document, typed: str, *, to_write: bool) -> list[Choice]:
    """Those cited, then those with the words in their heading, then those with the words in their text."""
    typed = typed[:LONGEST_QUERY].strip()
    units, words = [one for one in document.walk() if one.kind is not Kind.CLAUSE], folded(typed)
    found = find(document, typed) if typed else []
    found = [*found, *(one for one in units if _has(f"{one.head} {one.title}", words))]
    found += [one for one in units if _holds_text(one) and _has(one.source, words)]
    fit = {one.id: one for one in found if _holds_text(one) or not to_write}
    return [section_choice(turn, document, one) for one in list(fit.values())[:MOST_SUGGESTED]]


def section_choice(turn: Turn, document: Document, section: Section) -> Choice:
    """Its value is the id, which still means the same section after a renumbering."""
    opening = readable(turn.services.secrets.hide(section.content[:600]), document.markup)
    name = section.number if section.kind is Kind.CLAUSE and not section.title else ""
    label = name or title_line(section, turn.language).plain
    return Choice(str(section.id), shown(turn, label), shown(turn, opening) if _holds_text(section) else "")


def _holds_text(section: Section) -> bool:
    return all(child.kind is Kind.CLAUSE for child in section.children)


def _has(text: str, words: str) -> bool:
    text = folded(text)
    return all(word in text for word in words.split())
