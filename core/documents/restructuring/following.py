"""Makes references follow the sections that they cite, and says where they cannot."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.documents.numbers import own_label
from core.documents.parsing.labels import Style, readings
from core.documents.prose import Span
from core.documents.references import Number, Reference
from core.documents.references.grammar import BLANK
from core.documents.references.index import Index
from core.documents.restructuring.heads import marker
from core.documents.restructuring.naming import language, listed, name
from core.documents.restructuring.spelling import counter, typed_like
from core.documents.restructuring.surgery import Patches
from core.documents.tree import Document, Kind, Section
from core.texts import Phrase

_RUSSIAN_GENITIVES = {"article": "статьи", "раздел": "раздела", "§": "параграфа"}


class Following:
    """What the references of `before` must say in `after`. `moved` has the ids that have changed place."""

    def __init__(self, before: Document, after: Document, found: list[Reference], moved: set[int]) -> None:
        self.was, self.now = Index(before), Index(after)
        self.old = {section.id: section for section in self.was.sections}
        self.new = {section.id: section for section in self.now.sections}
        self.moved = moved
        self.language = language(before)
        self.patches: Patches = defaultdict(dict)
        self._warnings: list[Phrase] = []
        self._orphans: list[Section] = []
        # Those whose targets stay go first, and so keep the numbers that they share with others of a list.
        for reference in sorted(found, key=lambda one: not moved.isdisjoint(one.targets)):
            if reference.section in self.new and reference.targets:
                self._follow(reference)

    def warnings(self) -> Iterator[Phrase]:
        if self._orphans:
            yield Phrase("structure-cited-blank", places=listed(self._orphans, self.language), blank=BLANK)
        yield from {repr(warning): warning for warning in self._warnings}.values()

    def _follow(self, reference: Reference) -> None:
        first, last = (self.was.places[one] for one in (reference.targets[0], reference.targets[-1]))
        if first < last:
            self._follow_range(reference)
            return
        for numbers in filter(None, (reference.numbers, reference.range_end)):
            self._point(reference, numbers, _deepest(numbers))
        self._follow_title(reference)

    def _follow_range(self, reference: Reference) -> None:
        members = [self.new[one] for one in reference.targets if one in self.new]
        members.sort(key=lambda one: self.now.places[one.id])
        if members and self._is_scattered(members):
            members = [one for one in members if one.id not in self.moved] or members
        covered = {one.id for one in self.now.between(members[0], members[-1])} if members else set()
        ends: Sequence[int | None] = [members[0].id, members[-1].id] if len(members) > 1 else [None, None]
        if len(members) == 1:
            ends = [None, members[0].id] if members[0].id == reference.targets[-1] else [members[0].id, None]
        for numbers, end in zip((reference.numbers, reference.range_end), ends, strict=True):
            if end is None:
                self._blank(reference, numbers)
            else:
                self._point(reference, numbers, end if _deepest(numbers) else None)
        if gained := [self.new[one] for one in covered.difference(reference.targets)]:
            gained.sort(key=lambda one: self.now.places[one.id])
            self._warn("structure-range-gains", reference, sections=listed(gained, self.language))
        if lost := [self.old[one] for one in reference.targets if one not in covered]:
            self._warn("structure-range-loses", reference, sections=listed(lost, self.language))

    def _is_scattered(self, members: list[Section]) -> bool:
        """Whether others now stand between them, or clauses that had one parent no longer do."""
        clauses = [one.id for one in members if one.kind is Kind.CLAUSE]
        was, now = ({index.parents[one].id for one in clauses} for index in (self.was, self.now))
        return len(now) > len(was) or len(self.now.between(members[0], members[-1])) > len(members)

    def _point(self, reference: Reference, numbers: Sequence[Number], target: int | None) -> None:
        """Rewrites the numbers so that the last one that is a section's leads to `target`."""
        bound = [(number, self.old[number.section]) for number in numbers if number.section is not None]
        if target is None:
            return
        if target not in self.new:
            self._blank(reference, numbers)
            return
        was, now = self.was.lineage(bound[-1][1]), self.now.lineage(self.new[target])
        changes: dict[Span, str] = {}
        outermost = now[0]
        for number, old in reversed(bound):
            steps_up = next(place for place, one in enumerate(was) if one.id == old.id)
            same = next((one for one in now[1:] if one.id == old.id), None) if steps_up else None
            outermost = same or now[min(steps_up, len(now) - 1)]
            changes[number.start, number.end] = _respelled(
                self._written(reference, number), number.label, old, outermost
            )
        context = self._context(reference, *bound[0], outermost)
        patches = self.patches[reference.section]
        is_shared = any(patches.get(span, text) != text for span, text in changes.items())
        if context is None or is_shared or outermost.kind is not bound[0][1].kind:
            patches[bound[-1][0].start, bound[-1][0].end] = BLANK
            self._warn("structure-cannot-follow", reference, section=name(now[0], self.language))
        else:
            patches |= changes | context

    def _context(
        self, reference: Reference, number: Number, old: Section, new: Section
    ) -> dict[Span, str] | None:
        """A "paragraph 2" that is no longer in the same article must name its own. None if it cannot."""
        base = self.now.parents.get(new.id)
        if old.kind is not Kind.CLAUSE or number.label.casefold() == old.number.casefold() or base is None:
            return {}
        if any(one.id == base.id for one in self.now.lineage(self.new[reference.section])):
            return {}
        article = next((one for one in self.now.lineage(base) if one.kind is Kind.ARTICLE), None)
        if reference.context_span is None or article is None or not base.number:
            return None
        found = marker(article)
        word = found.word if found else ""
        if self.language == "en":
            return {reference.context_span: f" of {word.capitalize() or 'Section'} {base.number}"}
        if base.number.endswith(")"):
            return None
        genitive = _RUSSIAN_GENITIVES.get(word, "раздела") if base is article else "пункта"
        return {reference.context_span: f" {genitive} {base.number}"}

    def _blank(self, reference: Reference, numbers: Sequence[Number]) -> None:
        gone = (number for number in numbers if number.section is not None and number.section not in self.new)
        number = next(gone, numbers[-1])
        self.patches[reference.section][number.start, number.end] = BLANK
        self._point(reference, outer := numbers[: numbers.index(number)], _deepest(outer))
        self._orphans.append(self.new[reference.section])

    def _follow_title(self, reference: Reference) -> None:
        old, new = self.old[reference.targets[0]], self.new.get(reference.targets[0])
        if (
            not reference.caption_span
            or not new
            or new.title == old.title
            or reference.numbers[-1].section != old.id
        ):
            return
        if new.title and _letters(reference.caption) == _letters(old.title):
            is_shouted = new.title.isupper() and not reference.caption.isupper()
            self.patches[reference.section][reference.caption_span] = (
                new.title.capitalize() if is_shouted else new.title
            )
        else:
            self._warn("structure-caption-differs", reference)

    def _written(self, reference: Reference, number: Number) -> str:
        holder = self.old[reference.section]
        return (holder.head + holder.body)[number.start : number.end]

    def _warn(self, text: str, reference: Reference, **arguments: str) -> None:
        place = name(self.new[reference.section], self.language)
        self._warnings.append(Phrase(text, place=place, wording=reference.text, **arguments))


def _deepest(numbers: Sequence[Number]) -> int | None:
    return next((number.section for number in reversed(numbers) if number.section is not None), None)


def _respelled(written: str, label: str, old: Section, new: Section) -> str:
    """The same part of the new number as was written of the old one, in the same manner."""
    if old.number == new.number:
        return written
    is_plain = written == label or not written.isalpha()
    for before, after in (
        (old.number, new.number),
        (
            own_label(old),
            own_label(new).rpartition(".")[2] if own_label(new) == new.number else own_label(new),
        ),
        (own_label(old).rpartition(".")[2], own_label(new).rpartition(".")[2]),
    ):
        if is_plain and label.casefold() == before.casefold():
            return written if before == after else typed_like(written, after)
    # By value: "Chapter IV" for a chapter headed 4, or "частью второй".
    last = (
        own_label(new)
        if new.kind is not Kind.CLAUSE or new.number.endswith(")")
        else new.number.rpartition(".")[2]
    )
    value, *inserted = readings(last)[0].key
    style = Style.ARABIC if label[0].isdigit() else readings(label)[0].style
    return counter(value, style, written.partition(".")[0]) + "".join(f".{piece}" for piece in inserted)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold().replace("&", "and")))
