"""Which of the other side's changes their file showed as tracked, word by word."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from enum import Enum, auto

from rapidfuzz import fuzz

from core.documents.aligning import ALIKE
from core.documents.diff import Step, steps, with_steps
from core.documents.evident import own_words
from core.documents.restructuring.surgery import under_label_of, with_wording
from core.documents.tree import Document, Section

Words = tuple[str, ...]


class Made(Enum):
    TRACKED = auto()
    UNTRACKED = auto()
    TAKEN_BACK = auto()  # it undoes a change in our redline; rejecting one leaves no mark


class Tracking:
    """All four have our ids and, where the words are the same, our bytes.

    `rejected` is their file without their tracked changes. `base` is our file without ours. If the file does
    not say whose each change is, `rejected` lacks those of ours that they left pending too; so the base's
    wording in it is innocent.
    """

    def __init__(self, ours: Document, theirs: Document, rejected: Document, base: Document) -> None:
        self._our_text, self._their_text = ours, theirs
        self._ours, self._theirs, self._rejected, self._base = (
            {part.id: part for part in one.walk()} for one in (ours, theirs, rejected, base)
        )
        # The words of the parts that each has and we have not.
        self._added, self._unmarked, self._struck_by_us = (
            {self._words(part) for part in one.walk() if self._is_foreign(part)}
            for one in (theirs, rejected, base)
        )
        # Wording that came in unmarked stays so, wherever a tracked split or join has since put it.
        self._planted = self._runs(rejected) - self._runs(ours) - self._runs(base)
        self._planted &= self._runs(theirs) if self._planted else set()

    def without(self, *undone: Made) -> Document:
        """Their text with such changes undone. Nothing is renumbered."""
        ours, theirs = self._our_text, self._their_text
        return replace(theirs, sections=self._siblings(ours.sections, theirs.sections, undone))

    def _siblings(
        self, ours: tuple[Section, ...], theirs: tuple[Section, ...], undone: Collection[Made]
    ) -> tuple[Section, ...]:
        kept = [
            self._part(part, undone)
            for part in theirs
            if part.id in self._ours or self._addition(part) not in undone
        ]
        place = 0
        for part in ours:
            if part.id not in self._theirs and self._removal(part) in undone:
                kept.insert(place, replace(part, children=self._siblings(part.children, (), undone)))
            place = next((after for after, one in enumerate(kept, 1) if one.id == part.id), place)
        return tuple(kept)

    def _part(self, part: Section, undone: Collection[Made]) -> Section:
        own = self._ours.get(part.id)
        children = self._siblings(own.children if own else (), part.children, undone)
        if own and (own.number, own.head, own.body) != (part.number, part.head, part.body):
            found = list(self._steps(own, part))
            kept = [step for step, made in found if made not in undone]
            label = own if self._renumbering(own, part) in undone else part
            if len(kept) < len(found):
                part = with_wording(own, with_steps(own.head + own.body, kept))
            part = under_label_of(label, part)
        return replace(part, children=children)

    def _steps(self, own: Section, theirs: Section) -> Iterator[tuple[Step, Made]]:
        text = own.head + own.body

        def towards(other: Section | None) -> list[Step]:
            other = other and under_label_of(own, other)
            return steps(text.rstrip(), (other.head + other.body).rstrip() if other else "")

        made, pending = towards(theirs), towards(self._base.get(own.id))
        unmarked = towards(self._rejected.get(own.id))
        hidden = [
            one
            for one in unmarked
            if one not in pending and text[one.start : one.end].split() != one.words.split()
        ]
        # Two diffs may place one change differently. Then nothing here is vouched for.
        is_unclear = not all(any(one.touches(step) for step in made) for one in hidden)
        # An unmarked new clause may have been paired, by its number, with one that they struck out.
        is_unclear |= bool(made) and self._is_unmarked(self._words(theirs))
        for step in made:
            if step in pending and step in unmarked:
                yield step, Made.TAKEN_BACK
            else:
                is_hidden = any(map(step.touches, hidden)) or self._is_planted(tuple(step.words.split()))
                yield step, Made.UNTRACKED if is_unclear or is_hidden else Made.TRACKED

    def _renumbering(self, own: Section, theirs: Section) -> Made:
        rejected, base = self._rejected.get(own.id), self._base.get(own.id)
        if not rejected or rejected.number != theirs.number:
            return Made.TRACKED
        return Made.TAKEN_BACK if base and base.number == theirs.number else Made.UNTRACKED

    def _removal(self, part: Section) -> Made:
        if part.id in self._rejected:
            return Made.UNTRACKED if self._is_planted(self._words(self._rejected[part.id])) else Made.TRACKED
        return Made.UNTRACKED if part.id in self._base else Made.TAKEN_BACK

    def _addition(self, part: Section) -> Made:
        added = self._words(part)
        if added in self._unmarked and added in self._struck_by_us:
            return Made.TAKEN_BACK
        return Made.UNTRACKED if self._is_unmarked(added) or self._is_planted(added) else Made.TRACKED

    def _is_unmarked(self, words: Words) -> bool:
        """Whether a part with these words was added unmarked, and perhaps then amended with tracking on."""
        unmarked = self._unmarked - self._struck_by_us
        return words in unmarked or any(fuzz.ratio(words, one) >= ALIKE for one in unmarked - self._added)

    def _is_planted(self, words: Words) -> bool:
        return not self._planted.isdisjoint(_runs(words))

    def _runs(self, document: Document) -> set[Words]:
        return {run for part in document.walk() for run in _runs(self._words(part))}

    def _is_foreign(self, part: Section) -> bool:
        """Having one of our ids proves nothing: parts that are left over are paired by their numbers."""
        if (own := self._ours.get(part.id)) is None:
            return True
        is_changed = (own.head, own.body) != (part.head, part.body)
        return is_changed and fuzz.ratio(self._words(own), self._words(part)) < ALIKE

    def _words(self, part: Section) -> Words:
        return tuple(own_words(part, self._our_text.markup).split())


def _runs(words: Words) -> Iterator[Words]:
    """Each three in a row, without punctuation. Both ends count, or a dropped last word would leave none."""
    bare = ["", *re.findall(r"\w+", " ".join(words)), ""]
    return zip(bare, bare[1:], bare[2:], strict=False)
