"""The sequences that a document's numbers form, and what a change does to them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import mode

from core.documents.parsing.labels import Style, readings
from core.documents.references.words import WORD, word_of
from core.documents.restructuring.heads import label_of, marker
from core.documents.restructuring.spelling import counter
from core.documents.tree import Document, Kind, Section

_COUNTER = re.compile(r"[0-9]+|[^\W\d_]+")


@dataclass(eq=False)
class Member:
    """In "312.4a" the prefix is "312.", the value 4 and the suffix, which marks an insertion, "a"."""

    section: int
    prefix: str
    value: int
    suffix: str = ""


@dataclass(eq=False)
class Series:
    style: Style
    like: str  # one of its counters as written
    is_lazy: bool  # a Markdown list with "1." at every item
    members: list[Member] = field(default_factory=list)

    def label(self, member: Member) -> str:
        return member.prefix + counter(member.value, self.style, self.like) + member.suffix

    def place(self, section: int) -> int:
        return next(place for place, member in enumerate(self.members) if member.section == section)

    def open(self, section: int, place: int) -> Member:
        """Makes room. All that follow shift alike, so a gap or a duplicate among them stays one."""
        earlier, later = self.members[:place], self.members[place:]
        neighbour = earlier[-1] if earlier else later[0]
        if later and later[0].suffix and later[0].value == neighbour.value:
            new = Member(section, neighbour.prefix, neighbour.value, later[0].suffix)
            for member in later:
                if member.value == new.value and member.suffix:
                    member.suffix = next_suffix(member.suffix)
        else:
            new = Member(section, neighbour.prefix, neighbour.value + bool(earlier))
            for member in later:
                member.value += member.value >= new.value
        self.members.insert(place, new)
        return new

    def close(self, section: int) -> None:
        place = self.place(section)
        gone = self.members.pop(place)
        later = self.members[place:]
        if any((one.value, one.suffix) == (gone.value, gone.suffix) for one in self.members):
            return  # its duplicate keeps the number in use
        insertions = [one for one in later if one.value == gone.value and one.suffix]
        suffixes = [gone.suffix, *(one.suffix for one in insertions)]
        for member, suffix in zip(insertions, suffixes, strict=False):
            member.suffix = suffix
        if not gone.suffix and not insertions:
            for member in later:
                member.value -= member.value > gone.value

    def straighten(self, first: int) -> None:
        prefix = mode(member.prefix for member in self.members)
        for value, member in enumerate(self.members, first):
            member.prefix, member.value, member.suffix = prefix, value, ""


class Numbering:
    """Every series of a document. They may be changed; `labels` then tells how."""

    def __init__(self, document: Document) -> None:
        self.sections = {section.id: section for section in document.walk()}
        self.parents = document.parents()
        families: dict[object, list[Section]] = defaultdict(list)
        for section in document.walk():
            if section.number and readings(label_of(section)):
                families[self._family(section)].append(section)
        self.all = [series for family in families.values() for series in self._split(family)]
        self.of = {member.section: series for series in self.all for member in series.members}
        self._original = self._labels()

    def labels(self) -> dict[int, str]:
        """The labels that are new or have changed, by section."""
        return {
            section: label
            for section, label in self._labels().items()
            if label != self._original.get(section)
        }

    def take_out(self, root: Section) -> list[int]:
        """Closes its place, and those inside it whose series go on outside, as articles do. Returns these."""
        inside = {section.id for section in root.walk()}
        continued = [
            section.id
            for section in root.walk()
            if section is not root
            and section.id in self.of
            and any(member.section not in inside for member in self.of[section.id].members)
        ]
        for section in reversed([root.id, *continued]):
            if section in self.of:
                self.of[section].close(section)
        return continued

    def _labels(self) -> dict[int, str]:
        return {member.section: series.label(member) for series in self.all for member in series.members}

    def _family(self, section: Section) -> object:
        found, label = marker(section), label_of(section)
        if section.kind is Kind.CLAUSE:
            parent = self.parents.get(section.id)
            return parent and parent.id, section.number.endswith(")"), label[0].isdigit(), label[0].isupper()
        if section.kind is Kind.ANNEX:
            spelling = WORD.search(section.head.lower())
            return section.kind, spelling and word_of(spelling[0]), label[0].isdigit()
        return section.kind, section.kind is not Kind.ARTICLE and found and found.word

    def _split(self, family: list[Section]) -> Iterator[Series]:
        """A family is several series if its numbers have different prefixes, or start again."""
        labels = [label_of(section) for section in family]
        depth = min(label.count(".") for label in labels)
        tails = [label.split(".", depth)[depth] for label in labels]
        counters = [match[0] if (match := _COUNTER.match(tail)) else "" for tail in tails]
        style = _style(counters)
        is_lazy = len(family) > 1 and labels[1] == "2" and all(_written(one) == "1" for one in family)
        current: dict[str, Series] = {}
        for section, label, tail, written in zip(family, labels, tails, counters, strict=True):
            value = next((key[0] for kind, key in readings(written) if kind is style), None)
            if value is None:
                continue
            member = Member(section.id, label.removesuffix(tail), value, tail.removeprefix(written))
            # A misnumbered 5.3 in section 4 is still one of that section's clauses.
            key = "" if section.kind is Kind.CLAUSE else member.prefix
            series = current.get(key)
            if series is None or self._restarts(member, series.members[-1]):
                series = current[key] = Series(style, written, is_lazy)
                yield series
            series.members.append(member)

    def _restarts(self, member: Member, previous: Member) -> bool:
        section, before = self.sections[member.section], self.sections[previous.section]
        is_first = member.value == 1 <= previous.value and not member.suffix
        if section.kind is Kind.CLAUSE:
            has_own_opening = "\n" in list(before.walk())[-1].body.strip()
            if member.prefix:
                return is_first and member.prefix != previous.prefix
            return is_first and (previous.value > 1 or has_own_opening)
        opens_hundred = (
            member.value % 100 == 1 and member.value > previous.value + 1
        )  # SEC. 108, then SEC. 201
        return self.parents.get(section.id) is not self.parents.get(before.id) and (is_first or opens_hundred)


def next_suffix(suffix: str) -> str:
    """.2 after .1, and b after a."""
    if figures := re.search(r"[0-9]+\Z", suffix):
        return suffix[: figures.start()] + str(int(figures[0]) + 1)
    return suffix + suffix[-1] if suffix[-1] in "zZяЯ" else suffix[:-1] + chr(ord(suffix[-1]) + 1)


def _written(section: Section) -> str:
    found = marker(section)
    return found.label if found else ""


def _style(counters: list[str]) -> Style:
    """The style that reads most of them, and reads them lowest: a lone (i) is a numeral and (c) a letter."""
    votes = Counter(reading.style for written in counters for reading in readings(written))
    lowest = {reading.style: reading.key for written in reversed(counters) for reading in readings(written)}
    return min(votes, key=lambda style: (-votes[style], lowest[style]), default=Style.ARABIC)
