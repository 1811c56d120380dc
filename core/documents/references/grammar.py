"""Reads citations, knowing nothing yet of whose numbers they are or whether those exist."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from core.documents.parsing.labels import SPELLED, Style, normalised, readings
from core.documents.passages import Passage
from core.documents.prose import Span
from core.documents.readable import SUPERSCRIPTS
from core.documents.references.words import BEFORE_WORD, WORD, Rank, Word, ordinal_value, word_of

BLANK = "____"
SPACE = r"(?:[^\S\n]*+\n(?:[^\S\n]|>)*+|[^\S\n]*+)"  # a hard wrap, but no blank line

_LONGEST_LIST = 200
_DEEPEST = 8
_INSERTED = rf"[-.‑][0-9]{{1,5}}+|\.?[{SUPERSCRIPTS}]{{1,3}}"
_MAIN = re.compile(
    rf"(?:[0-9]{{1,5}}+(?:{_INSERTED}|-?[A-Za-z]{{1,2}}\b|[а-д]\b){{0,8}}+|_{{3,}}+"
    rf"|(?:[IVXLCХ]{{1,8}}(?:-[A-D])?|[A-ZА-Д]|A[0-9]{{1,2}})(?:{_INSERTED}){{0,4}})(?![\w/%]|,[0-9]{{3}}\b)"
)
_PIECE = re.compile(r"[0-9]+|[A-Za-z]+")
_RUSSIAN = re.compile("[а-я]")
_INITIAL = re.compile("[А-Я]")  # "Ч. В. Иванов"
_SPELLED = re.compile(r"[^\W\d_]{3,16}")
_QUOTED = re.compile(rf"[\"«“]([а-яa-z](?:{_INSERTED})?|[0-9]{{1,2}})[\"»”]|([а-яa-z])\)")
_STEP = (
    r"\(((?:[0-9]{1,3}[A-Za-z]{0,2}|[a-zа-я]{1,2}[0-9]?|[ivxl]{3,6}|[A-Z]|[IVX]{2,4})"
    rf"(?:{_INSERTED})?|_{{3,}})\)"
)
_BRACKET = re.compile(_STEP)
_NEXT_BRACKET = re.compile(rf"(?:\.?|\s(?=\(\w{{1,4}}\)(?:[(.,;)]|\s(?:of|and|or|to|above|below)\b))){_STEP}")
# In "пп. 2.1. и 2.2. настоящего Договора" the stops are the numbers', not the sentence's.
_NUMBERS_STOP = re.compile(
    r"(?<=[0-9])\.(?=,|[ \xa0]?[-–—][ \xa0]?[0-9]|[ \xa0](?:[а-я](?!\))|(?:and|or|to|of)\s))"
)
_NO_NUMBER = re.compile(r"[,;]| [a-z]{2}")  # most uses of "regulation" or "part" cite nothing
_BEFORE_NUMBER = re.compile(rf"{SPACE}(?:(?:№№?|No?\.?(?=\s?[0-9])){SPACE})?")
_ASIDE = re.compile(rf"{SPACE}(?:\(((?:[^()]|\([^()]{{1,60}}\)){{3,200}}+)\)|«([^«»]{{3,200}})»)")
_TO = re.compile(rf"{SPACE}(?:[-–—‑]|(?:to|through|thru|по|до)\b){SPACE}", re.IGNORECASE)
_CONJUNCTION = r"(?:and/or|and|or|nor|as well as|и \(или\)|и/или|или|либо|а также|и)(?!\w)|&"
_AND = re.compile(
    rf"(?:,? inclusive)?{SPACE}(?:(?P<comma>,){SPACE})?(?:(?P<conjunction>{_CONJUNCTION}){SPACE})?",
    re.IGNORECASE,
)
_UNNUMBERED = rf"(?:first|second|third|fourth|fifth|sixth|last){SPACE}(?:(?:sub)?paragraph|sentence)"
_ALSO = re.compile(
    rf"{SPACE}(?:,{SPACE})?(?:(?:{_CONJUNCTION}|to\b|through\b|[-–]){SPACE})?(?:(?:in|в|со?)\s{SPACE})?"
    rf"(?:the {_UNNUMBERED}{SPACE}of{SPACE})?"
)
_OF = re.compile(rf"{SPACE}(?:of{SPACE}the{SPACE}{_UNNUMBERED})?{SPACE}(?P<of>of{SPACE})?", re.IGNORECASE)
_THEN = re.compile(rf",?{SPACE}")
_QUALIFIED = re.compile(rf"{SPACE}(?:of\b|настоящ)")
_QUANTITY = re.compile(
    rf"{SPACE}(?:\([^()]{{1,30}}\){SPACE})?(?:%|U\.?S\.?C|C\.?F\.?R|(?:business |working |calendar )?"
    r"(?:hours?|days?|weeks?|months?|years?|per ?cent)\b"
    r"|рабочи|календарн|процент|дн[еяи]|месяц|лет\b|год|руб)"
)


class Label(NamedTuple):
    start: int
    end: int
    text: str
    bracketed: bool = False
    spelled: bool = False


@dataclass(frozen=True, slots=True)
class Item:
    """A member of a list: "6(1)(a)", or a range."""

    first: tuple[Label, ...]
    last: tuple[Label, ...] = ()
    aside: Span | None = None  # the words in brackets after it: a caption, or an exception


@dataclass(frozen=True, slots=True)
class Group:
    """A word and its numbers: "Articles 13 and 14"."""

    word: Word
    items: tuple[Item, ...]
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Citation:
    groups: tuple[Group, ...]  # from large to small
    start: int
    end: int


class Reader:
    def __init__(self, passage: Passage, labels: Container[str]) -> None:
        """The document's `labels` tell its article 52-53 from a range, and its 6b from 6(b)."""
        self.text = passage.text
        self.lowered = passage.folded
        self.labels = labels
        self._led = " " + self.lowered  # so that a word at the very start has something before it

    def enumerations(self, position: int, end: int) -> Iterator[list[Citation]]:
        """Citations that follow one another, so that one qualifier may serve them all."""
        while candidate := BEFORE_WORD.search(self._led, position, end + 1):
            start, position = candidate.span()
            found: list[Citation] = []
            while citation := self._citation(start):
                for inner, belongs in self._in_asides(citation):
                    if belongs:
                        found.append(inner)
                    else:
                        yield [inner]
                found.append(citation)
                position = citation.end
                start = self._past(_ALSO, position)
            if found:
                yield found

    def _in_asides(self, host: Citation) -> Iterator[tuple[Citation, bool]]:
        """Each, and whether it is a part of its host, as in "Article 7 (except paragraph 1)"."""
        for depth, group in enumerate(host.groups):
            for item in group.items:
                for inner in chain.from_iterable(self.enumerations(*item.aside) if item.aside else ()):
                    is_narrower = inner.groups[0].word.rank > max(group.word.rank, Rank.SECTION)
                    if is_narrower and not _QUALIFIED.match(self.text, inner.end):
                        outer = (*host.groups[:depth], replace(group, items=(Item(item.first),)))
                        yield replace(host, groups=outer + inner.groups), True
                    else:
                        yield inner, False

    def _past(self, pattern: re.Pattern[str], position: int) -> int:
        match = pattern.match(self.text, position)
        return match.end() if match else position

    def _citation(self, start: int) -> Citation | None:
        group = self._group(start)
        if group is None:
            return None
        groups, end = [group], group.end
        while len(groups) < _DEEPEST:
            if outer := self._outer(groups[0], end):
                groups.insert(0, outer)
                end = outer.end
            elif groups[-1].end == end and (inner := self._inner(groups[-1])):
                groups.append(inner)
                end = inner.end
            else:
                break
        return Citation(tuple(groups), start, end)

    def _outer(self, inner: Group, position: int) -> Group | None:
        """In "point (a) of Article 6" and "пункт 2 статьи 6", the article."""
        link = _OF.match(self.text, position)
        if not link or not (group := self._group(link.end())):
            return None
        if self.text[group.start].isascii():
            return group if link["of"] else None
        is_volume = group.word.name == "часть" and group.items[0].first[0].spelled
        if is_volume and inner.word.rank <= Rank.SECTION:  # "статья 5 части первой Кодекса"
            return replace(group, word=Word("part", Rank.PART))
        is_wider = group.word.rank < inner.word.rank or (inner.word.name, group.word.name) == ("article", "§")
        return group if is_wider or (inner.word.name, group.word.name) == ("часть", "пункт") else None

    def _inner(self, outer: Group) -> Group | None:
        """In "Article 6(1), point (a)" and "ст. 6 п. 2", the point."""
        group = self._group(self._past(_THEN, outer.end))
        if not group or group.word.rank <= outer.word.rank or len(outer.items) > 1 or outer.items[0].last:
            return None
        if "," in self.text[outer.end : group.start] and not self.text[group.start].isascii():
            return None
        after = _OF.match(self.text, group.end)
        stands_alone = after and after["of"] and self.lowered.startswith("this article", after.end())
        return None if stands_alone or self._outer(group, group.end) else group

    def _group(self, start: int) -> Group | None:
        spelling = WORD.match(self.lowered, start)
        if not spelling or _NO_NUMBER.match(self.text, spelling.end()):
            return None
        word = word_of(spelling[0])
        found = self._item(self._past(_BEFORE_NUMBER, spelling.end()), word, ())
        if not found or (spelling[0].endswith(".") and _INITIAL.fullmatch(found[0].first[0].text)):
            return None
        items, end = [found[0]], found[1]
        while len(items) < _LONGEST_LIST and (link := _AND.match(self.text, end)) and link.lastgroup:
            found = self._item(
                self._past(_BEFORE_NUMBER, link.end()), word, items[-1].last or items[-1].first
            )
            # In "(a) breaches Section 2(a), or (b) fails to pay", the sentence's own list resumes.
            resumes = (
                link["comma"]
                and link["conjunction"]
                and len(items) == 1
                and self.text.startswith("(", link.end())
            )
            if not found or resumes:
                break
            items.append(found[0])
            end = found[1]
        return Group(word, tuple(items), start, end)

    def _item(self, start: int, word: Word, previous: tuple[Label, ...]) -> tuple[Item, int] | None:
        found = self._path(start, word, previous)
        if not found:
            return None
        first, end = found
        if halves := self._halves(first[0]):
            return Item((halves[0],), (halves[1], *first[1:])), end
        aside, end = self._aside(end)
        if link := _TO.match(self.text, end):
            again = WORD.match(self.lowered, link.end())
            repeats = again and word_of(again[0]) == word
            start = self._past(_BEFORE_NUMBER, again.end()) if again and repeats else link.end()
            if (found := self._path(start, word, first)) and _ascends(first, found[0]):
                return Item(first, found[0]), self._aside(found[1])[1]
        return Item(first, (), aside), end

    def _aside(self, position: int) -> tuple[Span | None, int]:
        aside = _ASIDE.match(self.text, position)
        if not aside or _BRACKET.fullmatch(aside[0].strip()):
            return None, position
        return aside.span(1 if aside[1] else 2), aside.end()

    def _path(
        self, start: int, word: Word, previous: tuple[Label, ...]
    ) -> tuple[tuple[Label, ...], int] | None:
        """A number with its bracketed steps. Those that it leaves out come from the previous one."""
        found = self._label(start, bool(previous) or word.rank >= Rank.SECTION)
        if not found:
            return None
        labels, end = self._steps(found[0], word), found[1]
        while len(labels) < _DEEPEST and (step := _NEXT_BRACKET.match(self.text, end)):
            labels.append(Label(*step.span(1), normalised(step[1]), bracketed=True))
            end = step.end()
        end = self._past(_NUMBERS_STOP, end)
        if not previous:
            return tuple(labels), end
        if _QUANTITY.match(self.text, end):
            return None
        if not labels[0].bracketed:
            return (tuple(labels), end) if _alike(previous[0], labels[0]) else None
        places = [
            place for place, label in enumerate(previous) if label.bracketed and _alike(label, labels[0])
        ]
        if not places:
            return None
        # In "(b)(1)(i) or (b)(1)(ii)" the second begins again where the first did.
        again = [place for place in places if len(labels) > 1 and previous[place].text == labels[0].text]
        place = min(again[:1] or reversed(places), key=lambda place: _distance(previous[place], labels[0]))
        return (*previous[:place], *labels), end

    def _label(self, start: int, may_be_bracketed: bool) -> tuple[Label, int] | None:
        if match := _MAIN.match(self.text, start):
            is_word = (
                match[0].isalpha() and len(match[0]) == 1 and self.text.startswith(("'", "’"), match.end())
            )
            return None if is_word else (Label(*match.span(), normalised(match[0])), match.end())
        if may_be_bracketed and (match := _BRACKET.match(self.text, start)):
            return Label(*match.span(1), normalised(match[1]), bracketed=True), match.end()
        if may_be_bracketed and (match := _QUOTED.match(self.text, start)):
            inside = 1 if match[1] else 2
            return Label(*match.span(inside), normalised(match[inside]), bracketed=True), match.end()
        if match := _SPELLED.match(self.text, start):
            is_named = match[0].istitle() and match[0].isascii()
            if value := SPELLED.get(match[0].lower()) if is_named else ordinal_value(match[0]):
                return Label(*match.span(), str(value), spelled=True), match.end()
        return None

    def _steps(self, label: Label, word: Word) -> list[Label]:
        """Some write 6(b) as 6b and 15(5) as 15.5, but "статья 15.5" is always an inserted article."""
        is_inserted = word.rank is Rank.ARTICLE and _RUSSIAN.search(
            self.text, max(label.start - 40, 0), label.start
        )
        if label.bracketed or label.text.casefold() in self.labels or is_inserted:
            return [label]
        pieces = [
            Label(*piece.span(), piece[0]) for piece in _PIECE.finditer(self.text, label.start, label.end)
        ]
        is_path = len(pieces) > 1 and f"{pieces[0].text}({pieces[1].text})".casefold() in self.labels
        return pieces if is_path and "-" not in label.text else [label]

    def _halves(self, label: Label) -> tuple[Label, Label] | None:
        """The ends of a range typed with a bare hyphen: "21-23", "4.1-4.3"."""
        written = self.text[label.start : label.end].replace("‑", "-")
        left, hyphen, right = written.partition("-")
        if not hyphen or label.text.casefold() in self.labels:
            return None
        first = Label(label.start, label.start + len(left), normalised(left))
        last = Label(label.end - len(right), label.end, normalised(right))
        return (first, last) if _alike(first, last) and _ascends((first,), (last,)) else None


def _styles(label: Label) -> set[Style]:
    return {reading.style for reading in readings(label.text)}


def _alike(one: Label, other: Label) -> bool:
    if "_" in one.text + other.text:
        return True
    same_case = one.text[0].isupper() == other.text[0].isupper()
    return same_case and one.spelled == other.spelled and bool(_styles(one) & _styles(other))


def _distance(one: Label, other: Label) -> int:
    """How far `other` comes after `one`; very far if it does not."""
    pairs = [(a.key, b.key) for a in readings(one.text) for b in readings(other.text) if a.style is b.style]
    return min((b[0] - a[0] for a, b in pairs if a < b), default=10**6)


def _ascends(first: tuple[Label, ...], last: tuple[Label, ...]) -> bool:
    for one, other in zip(first, last, strict=False):
        if one.text != other.text:
            return "_" in one.text + other.text or _distance(one, other) < 10**6
    return False
