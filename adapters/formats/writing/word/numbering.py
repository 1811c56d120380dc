"""Word's automatic numbering, for the lists where it shows exactly the labels that the text has.

A list with a gap, a duplicate or an inserted 12.1 keeps typed labels throughout: half of one would go
wrong at the first edit.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import NamedTuple
from xml.etree.ElementTree import Element

from adapters.formats.writing.blocks import DEEPEST, Layout, Paragraph, Role, paragraphs
from adapters.formats.writing.word.elements import flag, w
from adapters.formats.writing.word.styles import hanging
from core.documents.counting import roman

BULLETS = 1  # the id of their list

_COUNTER = re.compile(r"(?P<before>(?:[^%]*\W)?)(?P<counter>[^\W_]+)(?P<after>[.):]*)")
_ROMAN = [roman(value) for value in range(1, 100)]
_LATIN = list(ascii_lowercase)
_SERIES = {
    "lowerLetter": _LATIN,
    "upperLetter": [letter.upper() for letter in _LATIN],
    "lowerRoman": _ROMAN,
    "upperRoman": [numeral.upper() for numeral in _ROMAN],
    "russianLower": list("абвгдежзи"),  # word processors disagree about й
}
_FIRST = {"1", *(series[0] for series in _SERIES.values())}


class _Level(NamedTuple):
    format: str
    template: str  # such as "%1.%2."
    role: Role
    indent: int
    hangs: bool


@dataclass(eq=False)
class _List:
    id: int
    levels: list[_Level] = field(default_factory=list)


class _Place(NamedTuple):
    list: _List
    values: tuple[int, ...]  # the counters down to its own

    @property
    def levels(self) -> tuple[_Level, ...]:
        return tuple(self.list.levels[: len(self.values)])


class Numbering:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._lists: list[_List] = []
        self._places: dict[Paragraph, _Place] = {}

    def count_labels(self, typed: Set[Paragraph] = frozenset()) -> None:
        """Until this is called, only bullets are automatic. A list with a `typed` item is left out."""
        self._lists, self._places = [], {}
        continued: set[Paragraph | None] = set()
        for items in _lists(self._layout):
            if not typed.isdisjoint(items):
                continue
            parent = items[0].parent
            above = self._places.get(parent) if parent and parent not in continued else None
            continued.add(parent)  # Word restarts a level only once under each parent
            if not (above and self._join(items, above.list, above.values)):
                own = _List(BULLETS + len(self._lists) + 1)
                if self._join(items, own, ()):
                    self._lists.append(own)

    def count_with(
        self, base: Layout, pairs: Sequence[tuple[Paragraph, Paragraph]], typed: Set[Paragraph]
    ) -> None:
        """Counts two versions in one file, where each of `pairs` is one paragraph with one place in a list.

        Each is counted as if alone, and lists stay automatic only if they correspond one to one. So
        rejecting the changes leaves exactly the base's numbering, and accepting them the document's.
        """
        old = Numbering(base)
        while True:
            old.count_labels(typed)
            self.count_labels(typed)
            twins, clashes = self._twins(old, pairs)
            if not clashes:
                break
            # Outermost first, since the lists inside may agree once their parents do.
            outermost = min(map(_nesting, clashes))
            typed = typed | {one for one in clashes if _nesting(one) == outermost}
        for one in old._lists:
            if one in twins:
                twins[one].levels += one.levels[len(twins[one].levels) :]
            else:
                twins[one] = _List(BULLETS + len(self._lists) + 1, one.levels)
                self._lists.append(twins[one])
        self._places |= {item: place._replace(list=twins[place.list]) for item, place in old._places.items()}

    def counts(self, paragraph: Paragraph) -> bool:
        return paragraph in self._places

    def properties(self, paragraph: Paragraph) -> Element | None:
        if paragraph.role is Role.BULLET:
            return w("numPr", w("ilvl", val=paragraph.level - 1), w("numId", val=BULLETS))
        if place := self._places.get(paragraph):
            return w("numPr", w("ilvl", val=len(place.values) - 1), w("numId", val=place.list.id))
        return None

    def part(self) -> Element:
        """Lists that look alike share a definition, and each restarts it."""
        mark = "–" if self._layout.language == "ru" else "•"
        bullets = tuple(_Level("bullet", mark, Role.BULLET, level + 1, True) for level in range(DEEPEST))
        definitions = {bullets: 0}
        instances = [w("num", w("abstractNumId", val=0), numId=BULLETS)]
        for one in self._lists:
            definition = definitions.setdefault(tuple(one.levels), len(definitions))
            restart = w("lvlOverride", w("startOverride", val=1), ilvl=0)
            instances.append(w("num", w("abstractNumId", val=definition), restart, numId=one.id))
        abstract = (
            w(
                "abstractNum",
                w("nsid", val=f"{0x10000000 + number:08X}"),
                w("multiLevelType", val="multilevel"),
                *(self._level(depth, level) for depth, level in enumerate(levels)),
                abstractNumId=number,
            )
            for levels, number in definitions.items()
        )
        return w("numbering", *abstract, *instances)

    def _twins(
        self, old: "Numbering", pairs: Sequence[tuple[Paragraph, Paragraph]]
    ) -> tuple[dict[_List, _List], list[Paragraph]]:
        """The list that each old one has become, and the paragraphs that contradict this."""
        twins: dict[_List, _List] = {}
        sources: dict[_List, _List] = {}
        clashes = []
        for before, after in pairs:
            was, now = old._places.get(before), self._places.get(after)
            if was and now and was.levels == now.levels:
                twin, source = twins.setdefault(was.list, now.list), sources.setdefault(now.list, was.list)
                if twin is now.list and source is was.list:
                    continue
            clashes += [one for one, place in ((before, was), (after, now)) if place]
        for item, place in old._places.items():
            levels = twins[place.list].levels if place.list in twins else []
            if any(ours != theirs for ours, theirs in zip(levels, place.levels, strict=False)):
                clashes.append(item)  # a deleted item, on a level that now counts in another way
        return twins, clashes

    def _join(self, items: list[Paragraph], target: _List, outer: tuple[int, ...]) -> bool:
        level = _level_of(items, target.levels[: len(outer)], outer)
        if level is None or len(outer) > DEEPEST or target.levels[len(outer) :][:1] not in ([], [level]):
            return False
        target.levels[len(outer) : len(outer) + 1] = [level]
        self._places |= {item: _Place(target, (*outer, value)) for value, item in enumerate(items, 1)}
        return True

    def _level(self, depth: int, level: _Level) -> Element:
        is_flush = level.role is Role.HEADING or not level.hangs
        return w(
            "lvl",
            w("start", val=1),
            w("numFmt", val=level.format),
            w("suff", val="tab" if level.hangs else "space"),
            w("lvlText", val=level.template),
            w("lvlJc", val="left"),
            None if is_flush else w("pPr", hanging(self._layout, level.indent)),
            w("rPr", flag("b", is_flush)),
            ilvl=depth,
        )


def _lists(layout: Layout) -> Iterator[list[Paragraph]]:
    """Siblings, cut wherever they start again. A parent's list comes before those of its children."""
    families = defaultdict(list)
    for paragraph in paragraphs(layout.blocks):
        if paragraph.opens and paragraph.section and paragraph.role is not Role.TITLE:
            families[paragraph.parent, paragraph.section.kind, paragraph.level].append(paragraph)
    for family in families.values():
        starts = [0] + [
            index
            for index, item in enumerate(family)
            if index and item.label == family[0].label and _counter(item) in _FIRST
        ]
        yield from (family[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))


def _nesting(paragraph: Paragraph) -> int:
    return _nesting(paragraph.parent) + 1 if paragraph.parent else 0


def _counter(paragraph: Paragraph) -> str:
    match = _COUNTER.fullmatch(paragraph.label)
    return match["counter"] if match else ""


def _level_of(items: list[Paragraph], above: list[_Level], outer: tuple[int, ...]) -> _Level | None:
    """The level that counts exactly these labels, if there is one."""
    first = _COUNTER.fullmatch(items[0].label)
    if first is None or not all(item.runs and item.role is items[0].role for item in items):
        return None
    before, after = first["before"], first["after"]
    labels = [item.label for item in items]
    for name, series in {"decimal": map(str, range(1, len(items) + 1)), **_SERIES}.items():
        if labels == [before + counter + after for counter in series][: len(items)]:
            template = f"{_with_outer(before, above, outer)}%{len(outer) + 1}{after}"
            return _Level(name, template, items[0].role, items[0].level, items[0].hangs)
    return None


def _with_outer(before: str, above: list[_Level], outer: tuple[int, ...]) -> str:
    """The 4 of "4.2" follows its section's number, where that is counted too."""
    path = "".join(f"{value}." for value in outer)
    word = before.removesuffix(path)
    if word == before or word[-1:].strip() or any(level.format != "decimal" for level in above):
        return before
    return word + "".join(f"%{depth}." for depth in range(1, len(outer) + 1))
