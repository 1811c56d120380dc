"""How documents and their changes look in chat."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from core.documents.changes import Change, ClauseChange, clauses
from core.documents.checking import Finding
from core.documents.diff import is_rewrite, marked_up, word_diff
from core.documents.readable import heading
from core.documents.records import Card, Stamp
from core.documents.repeals import is_repealed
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


def changes_view(
    changed: Sequence[Change], language: str, renumbered: Sequence[tuple[str, str]] | None = None
) -> list[RichText]:
    """The table of new numbers, then a paragraph for each unit in which more than the number changed."""
    numbers = [
        (change.before.number, change.after.number) for change in changed if change.before and change.after
    ]
    pairs = [(old, new) for old, new in numbers if old != new] if renumbered is None else renumbered
    shown = [change_view(change, language) for change in changed if not change.only_renumbered]
    return [_renumbering(pairs).rich(language), *shown] if pairs else shown


def _renumbering(pairs: Sequence[tuple[str, str]]) -> Phrase:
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
    if after and is_repealed(after) and old != new:
        text = RichText.join("\n", [RichText.of(old, Style.DELETED), RichText.of(new, Style.INSERTED)])
    elif old and new and is_rewrite(pieces) and not _keeps_a_clause(change):
        rewritten = Phrase("change-rewritten", old=len(old.split()), new=len(new.split()))
        text = RichText.join("\n", [rewritten.rich(language), RichText.of(new)])
    elif change.by_clause:
        text = RichText.join("\n", (_clause_view(clause, language) for clause in change.by_clause))
    elif change.moved and before and after and before.number != after.number and clauses(after):
        text = RichText()  # only its clauses' numbers follow it
    else:
        text = marked_up(pieces) if old != new else RichText()
    return RichText.join(
        "\n", [RichText.join(" ", [title, note.rich(language) if note else RichText()]), text]
    )


def _clause_view(clause: ClauseChange, language: str) -> RichText:
    moved = Phrase("change-moved", old=clause.moved_from).rich(language) if clause.moved_from else RichText()
    words = (
        marked_up(word_diff(clause.old_text, clause.new_text))
        if clause.old_text != clause.new_text
        else RichText()
    )
    return RichText.join(" ", [RichText.of(clause.number, Style.BOLD), moved, words])


def _keeps_a_clause(change: Change) -> bool:
    """Then it was amended, however much was added or taken out, and the reader must see what."""
    kept = sum(1 for clause in clauses(change.section) for _ in clause.walk()) - sum(
        bool(one.number and one.new_text) for one in change.by_clause
    )
    return bool(change.by_clause) and kept > 0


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
    action = Phrase("history-because", action=action, note=stamp.note) if stamp.note else action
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
