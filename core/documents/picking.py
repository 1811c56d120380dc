"""Takes some of the other side's changes, and leaves the rest."""

import re
from collections.abc import Collection
from dataclasses import replace

from core.documents import restructuring
from core.documents.changes import differing, moved_parts
from core.documents.citing import Citing, stale_references
from core.documents.diff import Step, steps, with_steps
from core.documents.evident import own_words
from core.documents.numbers import split_citation
from core.documents.parsing import with_content
from core.documents.repeals import is_repealed
from core.documents.restructuring.naming import language, listed, name
from core.documents.restructuring.outcome import Outcome
from core.documents.restructuring.surgery import gap, rebased, under_label_of, with_gap, with_wording
from core.documents.tree import Document, Section
from core.texts import Phrase, Refusal

_BETWEEN = re.compile(r"\A[\s,;]*(?:(?:and|и)\s+)?", re.IGNORECASE)


class Conflict(Refusal):
    """Both sides have changed the same words."""


def cited_changes(ours: Document, theirs: Document, words: str) -> set[int]:
    """The changed parts within the cited sections: by their numbers, or by ours for what they removed."""
    changed, kept = differing(ours, theirs), {part.id for part in theirs.walk()}
    chosen: set[int] = set()
    while words := _BETWEEN.sub("", words):
        (found, rest), (own, own_rest) = split_citation(theirs, words), split_citation(ours, words)
        rest = rest if found else own_rest
        cited = {one.id for one in found} | {one.id for one in own if one.id not in kept or not found}
        roots = [one for text in (ours, theirs) for one in text.walk() if one.id in cited]
        if not (inside := {part.id for root in roots for part in root.walk()} & changed.keys()):
            citation = words.removesuffix(rest).strip(" ,;") if cited else words.split()[0][:40]
            raise Refusal("merge-unchanged", cited=citation, places=listed(changed.values(), language(ours)))
        chosen, words = chosen | inside, rest
    return chosen


def picked(
    base: Document, theirs: Document, chosen: Collection[int], onto: Document | None = None
) -> Outcome:
    """The base, or a later version of it, with their changes to the chosen parts.

    Numbers and references follow, as in any edit.
    """
    picker = _Picker(base, theirs, onto or base)
    picker.add(chosen)
    picker.remove(chosen)
    picker.reword(chosen)
    if picker.conflicts:
        raise Conflict("merge-conflict", sections=listed(picker.conflicts, language(base)))
    warnings = [*picker.warnings, *stale_references(base, theirs, picker.document, chosen, picker.placed)]
    if moved := moved_parts(base, theirs):
        warnings.append(Phrase("merge-moves-left", places=listed(moved, language(base))))
    return Outcome(picker.document, warnings=tuple(warnings))


class _Picker:
    def __init__(self, base: Document, theirs: Document, ours: Document) -> None:
        self.document, self._their_text, self._our_text = ours, theirs, ours
        self._base, self._theirs, self._ours = (
            {part.id: part for part in one.walk()} for one in (base, theirs, ours)
        )
        self._base_cites, self._they_cite, self._we_cite = map(Citing, (base, theirs, ours))
        self.placed = {key: key for key in self._base if key in self._ours}  # our ids, by theirs
        self.warnings: list[Phrase] = []
        self.conflicts: list[Section] = []
        self._brought: list[Section] = []

    def add(self, chosen: Collection[int]) -> None:
        parents = self._their_text.parents()
        new = [part for part in self._theirs.values() if part.id not in self._base]
        for part in new:
            self._recognise(part, parents.get(part.id))
        inside: set[int] = set()
        for part in new:
            parent = parents.get(part.id)
            if part.id not in chosen or part.id in self.placed or part.id in inside:
                continue
            inside |= {one.id for one in part.walk()}
            if parent and parent.id not in self.placed:
                self.conflicts += [parent] if parent.id in self._base else []
                continue
            if not inside.isdisjoint(self._base):
                raise Refusal("merge-not-apart", section=name(part, language(self.document)))
            known = {one.id for one in self.document.walk()}
            siblings = parent.children if parent else self._their_text.sections
            self._apply(_added(self.document, part, parent, siblings, self.placed))
            fresh, brought = (
                [one.id for one in self.document.walk() if one.id not in known],
                list(part.walk()),
            )
            if len(fresh) != len(brought):
                raise Refusal("merge-not-apart", section=name(part, language(self.document)))
            self.placed |= zip((one.id for one in brought), fresh, strict=True)
            self._brought += brought

    def remove(self, chosen: Collection[int]) -> None:
        for key, part in self._base.items():
            if key in chosen and key not in self._theirs and key in self.placed and self.document.get(key):
                own = list(self._ours[key].walk())
                if any(inner.id in self._theirs for inner in part.walk()):
                    raise Refusal("merge-not-apart", section=name(part, language(self.document)))
                if any(one.id not in self._base or self._our_steps(self._base[one.id]) for one in own):
                    self.conflicts.append(own[0])
                elif not (self.document.in_force and is_repealed(own[0])):
                    self._apply(restructuring.delete(self.document, section=key))

    def reword(self, chosen: Collection[int]) -> None:
        """It comes last: the references that they wrote are by their numbers, and must not follow again."""
        for part in self._brought:
            new = self.document.present(self.placed[part.id])
            if own_words(new, self.document.markup).split() != own_words(part, self.document.markup).split():
                self._write(new, part)
        for key in (key for key in self._base if key in chosen and key in self._theirs):
            was, own = self._base[key], self.document.get(key) if key in self.placed else None
            theirs = self._steps(was, self._theirs[key], self._they_cite)
            if not theirs:
                continue
            firm, mine = (self._our_steps(was), self._steps(was, own)) if own else ([], [])
            clashing = [one for one in mine if one not in theirs and any(map(one.touches, theirs))]
            if own is None or any(one.touches(step) for one in clashing for step in firm):
                self.conflicts.append(own or was)
            else:
                taken = sorted({*theirs, *mine}.difference(clashing))
                self._write(own, with_wording(was, with_steps(was.head + was.body, taken)))

    def _recognise(self, part: Section, parent: Section | None) -> None:
        """Finds their new part among our own new ones: it may have been taken before."""
        if parent and parent.id not in self.placed:
            return
        siblings = self._ours[self.placed[parent.id]].children if parent else self._our_text.sections
        words, taken = self._words(part, self._they_cite), set(self.placed.values())
        for own in siblings:
            is_free = own.id not in self._base and own.id not in taken
            if is_free and own.kind is part.kind and self._words(own, self._we_cite) == words:
                self.placed[part.id] = own.id
                return

    def _words(self, part: Section, citing: Citing) -> list[str]:
        return own_words(
            replace(part, head="", body=citing.without_numbers(part)), self.document.markup
        ).split()

    def _our_steps(self, was: Section) -> list[Step]:
        return self._steps(was, self._ours[was.id], self._we_cite)

    def _steps(self, was: Section, now: Section, citing: Citing | None = None) -> list[Step]:
        """With `citing`, but for references that only follow."""
        now = under_label_of(was, now)
        found = steps((was.head + was.body).rstrip(), (now.head + now.body).rstrip())
        return [one for one in found if not (citing and self._base_cites.only_follows(was, one, citing))]

    def _write(self, own: Section, wording: Section) -> None:
        worded, space = replace(under_label_of(own, wording), children=()), gap(replace(own, children=()))
        worded = with_gap(worded, space) if space else worded
        title = self._theirs.get(wording.id, wording).title if worded.head != own.head else own.title
        self.document = self.document.replacing(
            replace(worded, id=own.id, title=title, children=own.children)
        )

    def _apply(self, outcome: Outcome) -> None:
        self.document = outcome.document
        self.warnings += outcome.warnings


def _added(
    document: Document,
    new: Section,
    parent: Section | None,
    siblings: tuple[Section, ...],
    placed: dict[int, int],
) -> Outcome:
    """After the nearest sibling above it that we have, or else before the nearest below."""
    place = siblings.index(new)
    beside = [(one, False) for one in reversed(siblings[:place])] + [(one, True) for one in siblings[place:]]
    for anchor, before in beside:
        if anchor.id in placed and anchor.kind is new.kind and new.head:
            return _beside(document, new, placed[anchor.id], before)
    if parent and not (own := document.present(placed[parent.id])).children:
        first = rebased(replace(parent, children=(new,)), own.number).children[0]
        content = with_gap(replace(parent, head="", body=own.body, children=(first,)), gap(own)).content
        if len((divided := with_content(document, own, content)).children) == 1:
            return Outcome(document.replacing(divided))
    raise Refusal("merge-not-apart", section=name(new, language(document)))


def _beside(document: Document, new: Section, anchor: int, before: bool) -> Outcome:
    def inserted(text: str) -> Outcome:
        return restructuring.insert(
            document, anchor=anchor, before=before, title=new.title, text=text, verbatim=True
        )

    if not new.children:
        return inserted(new.body)
    number = restructuring.vacancy(document, anchor=anchor, before=before, title=new.title)[1].number
    return inserted(rebased(new, number).content)
