"""Looks cited numbers up in a document's tree."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from core.documents.numbers import own_label
from core.documents.parsing.labels import Style, order, readings
from core.documents.parsing.markers import STATUTORY, read_marker
from core.documents.references.grammar import Label
from core.documents.references.ownership import (
    Names,
    Owner,
    Qualifier,
    announces_amendments,
    gives_amendments,
    names_model_clauses,
)
from core.documents.references.words import WORD, Rank, Word, expects_number, word_of
from core.documents.tree import Document, Kind, Section
from core.texts import language_of

_PROVISIONS = (Kind.ARTICLE, Kind.CLAUSE)
_VOLUME = re.compile(
    r"(?:^|\()\W*часть\s(?:первая|вторая|третья|четвертая)\W*$", re.IGNORECASE | re.MULTILINE
)
_BEFORE_BRACKETED = re.compile(r"(?<![\w)(\\])\\?\(?\Z")
_BEFORE_STOPPED = re.compile(r"(?:\A|\n|[:;.] )[ \t]*\Z")
_LETTERED = re.compile(r"\(([0-9]+)\)(\([a-z]\))\Z")
_BODY = -1  # the scope of everything outside the annexes; an annex's scope is its id


class Step(NamedTuple):
    word: Word
    label: Label


class Place(NamedTuple):
    """Where a citation leads."""

    sections: tuple[Section | None, ...]  # one for each step
    deepest: Section | None
    exact: bool
    relative: bool = False  # it is counted from the place where it stands
    stray: bool = False


class Index:
    def __init__(self, document: Document) -> None:
        self.names = Names(document)
        self.sections = list(document.walk())
        self.places = {section.id: place for place, section in enumerate(self.sections)}
        self.parents = document.parents()
        self.labels = {name.casefold() for one in self.sections for name in _names(one)}
        self._units: dict[tuple[int, str], list[Section]] = defaultdict(list)
        self._divisions: dict[str, dict[str, list[Section]]] = defaultdict(lambda: defaultdict(list))
        self._children: dict[int, dict[str, Section]] = {}
        self._holders: dict[tuple[int, ...], dict[int, Section]] = {}
        self._amending: dict[int, bool] = {}
        for top in document.sections:
            scope = top.id if top.kind is Kind.ANNEX else _BODY
            for section in top.walk():
                if section.number and section.kind in _PROVISIONS:
                    self._units[scope, section.number.casefold()].append(section)
                    if section.kind is Kind.ARTICLE and _value(section.number) != section.number.casefold():
                        self._units[scope, _value(section.number)].append(section)
                elif section.number:
                    self._divisions[_word(section) or section.kind.value][_value(section.number)].append(
                        section
                    )
        self._decimals = {key for key, found in self._units.items() if found[0].kind is Kind.CLAUSE}
        self.articles = [one for one in self.sections if one.kind is Kind.ARTICLE and one.number]
        self._articles = [one.number for one in self.articles]
        self._is_volume = any(_VOLUME.search((one.head + one.body)[:3000]) for one in self.sections[:2])
        self.article_word = _word(self.articles[0]) if self.articles else ""
        # A Russian text with bare numbers is cited by пункт, so a bare статья in it is some law's.
        self._has_points = not self.article_word and any(
            language_of(one.source) == "ru" for one in self.articles[:1]
        )
        self._clause_words = {
            _word(one.children[0]) for one in self.sections if one.kind is Kind.ARTICLE and one.children
        }

    def section(self, section_id: int) -> Section:
        return self.sections[self.places[section_id]]

    def lineage(self, section: Section) -> list[Section]:
        """The section, then all that enclose it."""
        found = [section]
        while parent := self.parents.get(found[-1].id):
            found.append(parent)
        return found

    def amends(self, section: Section) -> bool:
        """Whether it, or the provision that it belongs to, gives instructions to change another act."""
        provisions = [one for one in self.lineage(section) if one is section or one.kind in _PROVISIONS]
        for one in provisions:
            if one.id not in self._amending:
                self._amending[one.id] = gives_amendments(one.body) or announces_amendments(one)
        return any(self._amending[one.id] for one in provisions)

    @cached_property
    def adopts_model_clauses(self) -> bool:
        is_own_word = "clause" in (self.article_word, *self._clause_words)
        return not is_own_word and names_model_clauses(self.names.document.source)

    def is_about_model_clauses(self, section: Section) -> bool:
        provisions = (one for one in self.lineage(section)[:3] if one.kind in _PROVISIONS)
        return self.adopts_model_clauses and any(names_model_clauses(one.source) for one in provisions)

    def between(self, first: Section, last: Section) -> list[Section]:
        """The members of a range: its ends, and their peers that stand between them."""
        span = self.sections[self.places[first.id] + 1 : self.places[last.id]]
        if first.kind is Kind.ARTICLE:
            peers = [one for one in span if one.kind is Kind.ARTICLE]
        elif first.kind is Kind.CLAUSE:
            depth = self._depth(first)
            peers = [one for one in span if one.kind is Kind.CLAUSE and self._depth(one) == depth]
        else:
            peers = [
                one for one in span if one.kind is first.kind and one.number and _word(one) == _word(first)
            ]
        return [first] if first is last else [first, *peers, last]

    def resolve(self, steps: Sequence[Step], holder: Section, qualifier: Qualifier) -> Place | None:
        """None if the words cannot be about this document at all."""
        word, label = steps[0]
        if word.rank <= Rank.CHAPTER or self._names_division(steps[0]):
            if word.name in self._divisions:
                found = self._division(steps[0], holder)
                is_elsewhere = not found and self._in_other_volume(label, list(self._divisions[word.name]))
                return None if is_elsewhere else self._descend(found, steps)
            stands_for_article = word.name in ("раздел", "chapter", "part", "подраздел")
            if word.rank is Rank.ANNEX or not stands_for_article or self.article_word not in ("", word.name):
                return None
            found = self._absolute(label, holder, qualifier)
            return self._descend(found, steps) if found or word.name == "раздел" else None
        if word.name in ("rule", "regulation") and word.name != self.article_word:
            return None
        if word.name == "article" and self._has_points and qualifier.owner is Owner.UNSTATED:
            return None
        if self._is_relative(steps[0], holder, qualifier):
            return self._relative(steps, holder, qualifier)
        found = self._absolute(label, holder, qualifier)
        if not found and word.rank >= Rank.SECTION and qualifier.owner is not Owner.DOCUMENT:
            nearby = self._relative(steps, holder, qualifier)
            if nearby and nearby.sections[0]:
                return nearby
        if not found and (not self._articles or self._in_other_volume(label, self._articles)):
            return None
        if not found and not self._could_be_here(steps[0], qualifier):
            may_stray = word.rank <= Rank.SECTION and qualifier.owner is Owner.UNSTATED
            return self._descend(None, steps)._replace(stray=True) if may_stray else None
        if not found and (run_in := self._inside_outer(label, holder, qualifier)):
            return Place((None,) * len(steps), run_in, True)
        return self._descend(found, steps)

    def _could_be_here(self, step: Step, qualifier: Qualifier) -> bool:
        """Whether a number that nothing bears is a dead reference, and not one to some other text."""
        word = step.word
        if self.article_word in ("", word.name) or word.name in self._clause_words:
            return True
        part, dot, _ = step.label.text.rpartition(".")
        if dot and word.rank is Rank.SECTION and self._articles[0].startswith(part + dot):
            return True  # "Section 312.77" among §§ 312.1 to 312.13
        is_named = word.rank is not Rank.SECTION or qualifier.name in self.names.title
        return qualifier.owner is Owner.DOCUMENT and is_named

    def _in_other_volume(self, label: Label, here: list[str]) -> bool:
        """A code enacted in parts says "настоящего Кодекса" of them all."""
        return self._is_volume and not order(here[0]) <= order(label.text) <= order(here[-1])

    def _names_division(self, step: Step) -> bool:
        """A "Section" or "§" is a group of articles in some acts."""
        word = step.word.name
        return word in self._divisions and word != self.article_word and not step.label.bracketed

    def _is_relative(self, step: Step, holder: Section, qualifier: Qualifier) -> bool:
        word, label = step
        if label.bracketed:
            return True
        if word.rank is Rank.ARTICLE or word.name == self.article_word or qualifier.owner is Owner.DOCUMENT:
            return False
        in_annex = self.lineage(holder)[-1].kind is Kind.ANNEX
        is_statute = self.article_word in STATUTORY and not in_annex
        if "." in label.text and (not is_statute or (_BODY, label.text) in self._decimals):
            return False
        if qualifier.unit and qualifier.unit.rank >= Rank.ARTICLE:
            return True
        if word.rank is Rank.SECTION:
            return word.name in self._clause_words and bool(self.article_word)
        return is_statute or word.name in ("часть", "subparagraph") or label.spelled

    def _absolute(self, label: Label, holder: Section, qualifier: Qualifier) -> Section | None:
        for scope in self._scopes(holder, qualifier):
            for number in (label.text.casefold(), _value(label.text)):
                if found := self._units.get((scope, number)):
                    return self._nearest([one for one in found if one.kind is Kind.ARTICLE] or found, holder)
        return None

    def _inside_outer(self, label: Label, holder: Section, qualifier: Qualifier) -> Section | None:
        """The section whose text has this number where the parser saw no clause."""
        outer = label.text.rpartition(".")[0]
        section = self._absolute(label._replace(text=outer), holder, qualifier) if outer else None
        opening = rf"(?:^|[.:;] )\W*{re.escape(label.text)}\.?\W*\s[A-ZА-Я]"
        return section if section and re.search(opening, section.content, re.MULTILINE) else None

    def _scopes(self, holder: Section, qualifier: Qualifier) -> list[int]:
        top = self.lineage(holder)[-1]
        if top.kind is not Kind.ANNEX:
            return [_BODY]
        if qualifier.unit and qualifier.unit.rank is Rank.ANNEX:
            return [top.id]
        # An annex may be a text with a name of its own, as the rules that an order approves are.
        means_body = not qualifier.name or qualifier.name in self.names.title
        return [_BODY, top.id] if qualifier.owner is Owner.DOCUMENT and means_body else [top.id, _BODY]

    def _division(self, step: Step, holder: Section) -> Section | None:
        found = self._divisions[step.word.name].get(_value(step.label.text))
        return self._nearest(found, holder) if found else None

    def _nearest(self, found: list[Section], holder: Section) -> Section:
        """Where numbering starts again in each chapter, a bare number means the chapter's own."""
        if len(found) == 1:
            return found[0]
        namesakes = tuple(one.id for one in found)
        if namesakes not in self._holders:
            self._holders[namesakes] = {up.id: one for one in reversed(found) for up in self.lineage(one)[1:]}
        holders = self._holders[namesakes]
        return next((holders[up.id] for up in self.lineage(holder) if up.id in holders), found[0])

    def _relative(self, steps: Sequence[Step], holder: Section, qualifier: Qualifier) -> Place | None:
        word, label = steps[0]
        bases = [one for one in self.lineage(holder) if one.kind in (Kind.CLAUSE, Kind.ARTICLE, Kind.ANNEX)]
        if not bases:
            return None
        unit = qualifier.unit
        if unit and unit.rank >= Rank.PARAGRAPH and len(bases) > 1:
            bases.pop()
        if unit.rank <= Rank.PARAGRAPH if unit else word.rank <= Rank.PARAGRAPH and label.text[0].isdigit():
            bases.reverse()
        for base in bases:
            if child := self._child(base, label):
                return self._descend(child, steps)._replace(relative=True)
            if not unit and _enumerates(base.body, label.text):
                break
        home = next((base for base in bases if _has_unparsed(base, steps[0])), None)
        if home is None and not unit and label.bracketed:
            return None  # nothing says where to look, so nothing is provably missing
        return Place((None,) * len(steps), home or bases[0], home is not None, relative=True)

    def _descend(self, first: Section | None, steps: Sequence[Step]) -> Place:
        if first is None:
            return Place((None,) * len(steps), None, False)
        found = [first]
        for step in steps[1:]:
            inner = self._inner(found[-1], step)
            if inner is None:
                missing = (None,) * (len(steps) - len(found))
                return Place((*found, *missing), found[-1], _has_unparsed(found[-1], step))
            found.append(inner)
        return Place(tuple(found), found[-1], True)

    def _inner(self, outer: Section, step: Step) -> Section | None:
        if outer.kind not in (Kind.PART, Kind.CHAPTER) and (child := self._child(outer, step.label)):
            return child
        if step.label.bracketed:
            return None
        number, top = step.label.text.casefold(), self.lineage(outer)[-1]
        divisions = self._divisions.get(step.word.name)
        if divisions and outer.kind is not Kind.ANNEX and step.word.name != self.article_word:
            found = divisions.get(_value(number), [])
        else:
            found = self._units.get((top.id if top.kind is Kind.ANNEX else _BODY, number), [])
        return next((one for one in found if any(up is outer for up in self.lineage(one)[1:])), None)

    def _child(self, parent: Section, label: Label) -> Section | None:
        if parent.id not in self._children:
            named = [pair for child in parent.children for pair in _labelled(child)]
            self._children[parent.id] = dict(reversed(named))
        children = self._children[parent.id]
        return children.get(label.text) or children.get(label.text.lower())

    def _depth(self, section: Section) -> int:
        return sum(one.kind is Kind.CLAUSE for one in self.lineage(section))


def _names(section: Section) -> Iterator[str]:
    yield section.number
    yield own_label(section)
    if inside := _LETTERED.search(section.number):
        yield inside[1] + inside[2]  # 13(1)(b) is "1(b)" within its article


def _labelled(section: Section) -> Iterator[tuple[str, Section]]:
    label = own_label(section)
    yield label, section
    if label == section.number and "." in label:
        yield label.rpartition(".")[2], section


@lru_cache(maxsize=4096)
def _value(label: str) -> str:
    """The same for IV, 4 and Four."""
    found = readings(label)
    if not found or label[0].isdigit() or found[0].style not in (Style.ROMAN, Style.ARABIC):
        return label.casefold()
    return ".".join(map(str, found[0].key))


def _word(section: Section) -> str:
    marker = read_marker(section.head.lstrip())
    if marker and marker.word == "annex" and (spelling := WORD.search(section.head.lower())):
        return word_of(spelling[0]).name
    return marker.word if marker else ""


@lru_cache(maxsize=256)
def _enumerates(text: str, label: str) -> bool:
    """Whether the label opens an item of a list in this text, and is not merely cited."""
    for place in re.finditer(re.escape(label) + r"(?:\\?\)|\.\s)", text):
        before = text[max(place.start() - 20, 0) : place.start()]
        opening = (_BEFORE_BRACKETED if place[0].endswith(")") else _BEFORE_STOPPED).search(before)
        if opening and not expects_number(before[: opening.start()]):
            return True
    return False


def _has_unparsed(section: Section, step: Step) -> bool:
    """Whether the step may be a point run into a sentence, or a paragraph counted but not numbered."""
    if any(_enumerates(one.body, step.label.text) for one in section.walk()):
        return True
    if any(own_label(one) == step.label.text for child in section.children for one in child.walk()):
        return True
    if section.kind in (Kind.PART, Kind.CHAPTER):
        return step.word.rank is not Rank.ARTICLE and not any(
            one.number and one.kind is not Kind.ARTICLE for one in section.children
        )
    markers = [read_marker(child.head) for child in section.children]
    shapes = {marker.shape for marker in markers if marker and marker.label[:1].isdigit()}
    # "Часть 2" may be the second paragraph of an article whose only list is "1)", "2)".
    is_counted = step.label.spelled or not shapes or (shapes == {")"} and step.word.rank is Rank.PARAGRAPH)
    count = step.label.text.rstrip("abcdefgh")  # "1b" is inside the first paragraph
    if not is_counted or not count.isdecimal():
        return False
    return int(count) <= sum(bool(line.strip()) for line in section.content.splitlines())
