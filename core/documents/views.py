"""How documents and their changes look in chat."""

from collections.abc import Iterator, Sequence

from core.documents.changes import Change, own_content
from core.documents.diff import is_rewrite, marked_up, word_diff
from core.documents.numbers import citation
from core.documents.readable import heading, readable
from core.documents.records import Stamp
from core.documents.tree import Document, Kind, Markup, Section
from core.richtext import RichText, Style
from core.texts import Phrase


def name_of(section: Section) -> str | Phrase:
    """For a sentence: the heading, or the full citation of a clause."""
    if section.kind is Kind.CLAUSE:
        return f"{section.number} {section.title}".strip()
    return heading(section) or Phrase("section-unnamed", kind=section.kind.value)


def title_line(section: Section, language: str) -> RichText:
    return Phrase("section-heading", name=name_of(section)).rich(language)


def outline(document: Document, language: str) -> list[RichText]:
    return list(_outline(document, document.sections, language))


def _outline(document: Document, sections: Sequence[Section], language: str) -> Iterator[RichText]:
    for section in sections:
        if section.kind is Kind.ARTICLE:
            handle = "" if section.number else f"{citation(document, section)} "
            yield RichText.of(handle + heading(section))
        elif section.kind in (Kind.PART, Kind.CHAPTER, Kind.ANNEX):
            yield title_line(section, language)
            yield from _outline(document, section.children, language)


def change_view(change: Change, markup: Markup, language: str) -> RichText:
    """A unit's heading, then its word-level diff, or just its new text if it was rewritten."""
    old, new = (readable(own_content(unit), markup) for unit in (change.before, change.after))
    pieces = word_diff(old, new)
    lines = [title_line(change.section, language)]
    if old and new and is_rewrite(pieces):
        note = Phrase("change-rewritten", old=len(old.split()), new=len(new.split()))
        lines += [note.rich(language), RichText.of(new)]
    elif old == new:
        lines.append(RichText.of(Phrase("change-layout-only").plain(language), Style.ITALIC))
    else:
        lines.append(marked_up(pieces))
    return RichText.join("\n", lines)


def action_of(stamp: Stamp) -> Phrase:
    action = Phrase("history-action", action=stamp.action, reason=stamp.reason)
    return Phrase("history-by-model", action=action, model=stamp.model) if stamp.model else action
