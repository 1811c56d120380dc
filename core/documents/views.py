"""How documents and their changes look in chat."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from core.documents.changes import Change
from core.documents.checking import Finding
from core.documents.diff import is_rewrite, marked_up, word_diff
from core.documents.readable import heading
from core.documents.records import Card, Stamp
from core.documents.tree import Document, Kind, Section
from core.markdown import write_markdown
from core.replies import File
from core.richtext import RichText, Style
from core.texts import Phrase

LONGEST_REPLY = 6000  # characters of a list or a diff; chat is bad for long reading, so the rest is a file
MOST_RENUMBERED = 40


def name_of(section: Section) -> str | Phrase:
    return heading(section) or Phrase("section-unnamed", kind=section.kind.value)


def title_line(section: Section, language: str) -> RichText:
    return Phrase("section-heading", name=name_of(section)).rich(language)


def outline(document: Document, language: str) -> list[RichText]:
    places = {article.id: place for place, article in enumerate(document.articles, 1)}

    def lines(sections: Sequence[Section]) -> Iterator[RichText]:
        for section in sections:
            if section.kind is Kind.ARTICLE:
                yield RichText.of(("" if section.number else f"#{places[section.id]} ") + heading(section))
            elif section.kind in (Kind.PART, Kind.CHAPTER, Kind.ANNEX):
                yield title_line(section, language)
                yield from lines(section.children)

    return list(lines(document.sections))


def changes_view(changed: Sequence[Change], language: str) -> list[RichText]:
    """A paragraph for each unit that changed, and one for all those that only got new numbers."""
    pairs = [(c.before.number, c.after.number) for c in changed if c.only_renumbered and c.before and c.after]
    shown = [change_view(change, language) for change in changed if not change.only_renumbered]
    return [renumbering(pairs).rich(language), *shown] if pairs else shown


def renumbering(pairs: Sequence[tuple[str, str]]) -> Phrase:
    steps = [f"{old} → {new}" for old, new in pairs]
    if len(steps) > MOST_RENUMBERED:
        steps[MOST_RENUMBERED - 3 : -2] = ["…"]
    return Phrase("change-renumbered", count=len(pairs), table=", ".join(steps))


def change_view(change: Change, language: str) -> RichText:
    """A unit's heading, then its word-level diff, or just its new text if it was rewritten."""
    before, after, old, new = change.before, change.after, change.old_text, change.new_text
    title, note = title_line(change.section, language), None
    if not (before and after):
        note = Phrase("change-added" if after else "change-removed")
    elif change.moved:
        note = Phrase("change-moved", old=name_of(before))
    elif heading(before) != heading(after):
        note = Phrase("change-was", old=name_of(before))
    elif old == new:
        note = Phrase("change-layout-only")
    pieces = word_diff(old, new)
    if old and new and is_rewrite(pieces):
        rewritten = Phrase("change-rewritten", old=len(old.split()), new=len(new.split()))
        text = RichText.join("\n", [rewritten.rich(language), RichText.of(new)])
    else:
        text = marked_up(pieces) if old != new else RichText()
    return RichText.join(
        "\n", [RichText.join(" ", [title, note.rich(language) if note else RichText()]), text]
    )


def findings_view(document: Document, findings: Sequence[Finding], language: str) -> list[RichText]:
    sections = {section.id: section for section in document.walk()}

    def place(finding: Finding) -> str | Phrase:
        section = sections.get(finding.section) if finding.section is not None else None
        if section is None:
            return Phrase("finding-whole")
        return (
            section.number
            if section.number and section.kind in (Kind.ARTICLE, Kind.CLAUSE)
            else name_of(section)
        )

    return [
        Phrase("finding", severity=one.severity.name, place=place(one), message=one.message).rich(language)
        for one in findings
    ]


def action_of(stamp: Stamp) -> Phrase:
    action = Phrase("history-action", action=stamp.action, reason=stamp.reason)
    return Phrase("history-by-model", action=action, model=stamp.model) if stamp.model else action


def file_name(card: Card, ending: str) -> str:
    return f"{PurePath(card.file_name).stem[:80]}-{ending}"


def with_overflow(
    parts: Sequence[RichText], separator: str, name: str, language: str
) -> tuple[RichText, File | None]:
    """As many whole parts as a reply should hold and, if that is not all, a Markdown file with all."""
    length = shown = 0
    while shown < len(parts) and (not shown or length + len(parts[shown].plain) <= LONGEST_REPLY):
        length, shown = length + len(parts[shown].plain), shown + 1
    if shown == len(parts):
        return RichText.join(separator, parts), None
    more = RichText.of(Phrase("rest-in-file", count=len(parts) - shown).plain(language), Style.ITALIC)
    whole = write_markdown(RichText.join("\n\n", parts))
    return RichText.join(separator, [*parts[:shown], more]), File(name, whole.encode())
