"""How changes look in chat."""

from collections.abc import Sequence

from core.documents.changes import Change, ClauseChange, parts
from core.documents.diff import is_rewrite, marked_up, word_diff
from core.documents.repeals import is_repealed
from core.documents.views import name_of, title_line
from core.richtext import RichText, Style
from core.texts import Phrase

MOST_RENUMBERED = 40


def changes_view(
    changed: Sequence[Change],
    language: str,
    *,
    renumbered: Sequence[tuple[str, str]] = (),
    rewrites_whole: bool = False,
) -> list[RichText]:
    """The table of new numbers, then a paragraph for each unit in which more than the number changed.

    With `rewrites_whole`, a text of which little is left is shown new and old in turn, which reads better
    than a diff. Never for the other side's changes, where a dropped "not" must stand out.
    """
    numbers = [(one.before.number, one.section.number) for one in changed if one.before and one.renumbered]
    table = [_table(renumbered or numbers).rich(language)] if renumbered or numbers else []
    return table + [_change(one, language, rewrites_whole) for one in changed if not one.only_renumbered]


def _table(pairs: Sequence[tuple[str, str]]) -> Phrase:
    steps = [f"{old} → {new}" for old, new in pairs]
    if len(steps) > MOST_RENUMBERED:
        steps[MOST_RENUMBERED - 3 : -2] = ["…"]
    return Phrase("change-renumbered", count=len(pairs), table=", ".join(steps))


def _change(change: Change, language: str, rewrites_whole: bool) -> RichText:
    old, new, note = change.old, change.new, _note(change)
    title = RichText.join(
        " ", [title_line(change.section, language), note.rich(language) if note else RichText()]
    )
    lines = [title, _diff(old.head, new.head) if change.before and change.after else RichText()]
    lines += _text(change, language, rewrites_whole)
    if change.before and (added := new.unseen - old.unseen):
        marks = [RichText.of(one, Style.DELETED) for one in sorted(old.unseen - new.unseen)]
        marks += [RichText.of(one, Style.INSERTED) for one in sorted(added)]
        lines.append(RichText.join(" ", [Phrase("change-unseen").rich(language), *marks]))
    return RichText.join("\n", lines)


def _note(change: Change) -> Phrase | None:
    if not (change.before and change.after):
        return Phrase("change-added" if change.after else "change-removed")
    if change.renumbered:
        return Phrase("change-moved" if change.moved else "change-was", old=name_of(change.before))
    if change.moved:
        return Phrase("change-only-moved")
    return None if change.substantive else Phrase("change-layout-only")


def _text(change: Change, language: str, rewrites_whole: bool) -> list[RichText]:
    old, new = change.old.text, change.new.text
    if change.by_clause == () or old.split() == new.split():
        return []
    if change.after and is_repealed(change.after):
        return [RichText.of(old, Style.DELETED), RichText.of(new, Style.INSERTED)]
    if rewrites_whole and not _keeps_a_clause(change) and is_rewrite(word_diff(old, new)):
        rewritten = Phrase("change-rewritten", old=len(old.split()), new=len(new.split())).rich(language)
        return [
            rewritten,
            RichText.of(new),
            Phrase("change-replaces").rich(language),
            RichText.of(old, Style.DELETED),
        ]
    return (
        [_clause(clause, language) for clause in change.by_clause] if change.by_clause else [_diff(old, new)]
    )


def _clause(clause: ClauseChange, language: str) -> RichText:
    was = Phrase("change-was", old=clause.was).rich(language) if clause.was else RichText()
    return RichText.join(
        " ", [RichText.of(clause.number, Style.BOLD), was, _diff(clause.old_text, clause.new_text)]
    )


def _diff(old: str, new: str) -> RichText:
    return marked_up(word_diff(old, new)) if old.split() != new.split() else RichText()


def _keeps_a_clause(change: Change) -> bool:
    rewritten = sum(
        bool(one.number and one.new_text != one.old_text and one.new_text) for one in change.by_clause or ()
    )
    return change.by_clause is not None and rewritten < len(parts(change.section)) - 1
