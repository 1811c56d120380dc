"""Finds the sections and proposals that a message cites."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from core.routing.numbers import Number, Words
from core.routing.quantities import may_be_section
from core.routing.tokens import Token
from core.routing.vocabulary import starts

# From the widest to the narrowest.
_UNITS = (
    "annex", "part", "division", "chapter", "article", "section", "clause", "paragraph", "point", "subpoint",
    "passage",
)  # fmt: skip
_LONGEST_RANGE = 50


@dataclass(frozen=True)
class Citation:
    numbers: tuple[str, ...] = ()
    label: str | None = None  # of a proposal
    bare: bool = False  # no word such as "article" says that it is one
    faint: bool = False  # nor does its form, as that of "4.2" or "пятую" does
    external: bool = False  # of another act
    division: bool = False  # "раздел 2"


class _Step(NamedTuple):
    unit: str
    number: Number
    end: int


@lru_cache(maxsize=4096)
def _unit(word: str) -> str:
    return next((unit for unit in _UNITS if starts(unit, word + " ")), "")


class Scanner:
    def __init__(self, tokens: list[Token]) -> None:
        self._words = Words(tokens)

    def at(self, place: int) -> tuple[Citation, int] | None:
        """The citation that starts at this token, and where it ends."""
        if not (found := self._single(place)):
            return None
        citation, end = found
        while citation.numbers and (more := self._continued(citation, place, end)):
            citation, end = replace(citation, numbers=citation.numbers + more[0]), more[1]
        if citation.bare and _unit(self._words.word(end)) in ("article", "point", "division", "chapter"):
            citation, end = replace(citation, bare=False, faint=False), end + 1  # "пятую и шестую статьи"
        return replace(citation, external=bool(starts("external", self._words.ahead(end, 6)))), end

    def _single(self, place: int) -> tuple[Citation, int] | None:
        word = self._words.word(place)
        if re.fullmatch("[pр][0-9]{1,6}", word):
            return Citation(label="P" + word[1:]), place + 1
        if word.startswith(("pream", "преам")) and starts("preamble", word + " "):
            return Citation(("preamble",)), place + 1
        if steps := self._steps(place):
            numbers = _spread(_joined(steps))
            is_division = [step.unit for step in steps] == ["division"]
            return (Citation(numbers, division=is_division), steps[-1].end) if numbers else None
        if (number := self._words.number(place)) and may_be_section(self._words, place, number):
            end = number.end + (number.ordinal and self._words.word(number.end) == "one")
            is_marked = number.ordinal or not number.text.isdigit()
            return Citation(_spread(number.text), bare=True, faint=not is_marked), end
        return None

    def _continued(self, citation: Citation, start: int, end: int) -> tuple[tuple[str, ...], int] | None:
        """The next item of "5, 6 and 7", or the rest of "articles 5 to 7"."""
        link, last = self._words.ahead(end, 1), citation.numbers[-1]
        is_plural = self._words.word(start).endswith(("s", "и", "ы", "х"))
        if starts("range", link) and (is_plural or self._words.word(start - 1) in ("с", "со")):
            number = self._words.number(end + 1)
            if (
                number
                and not self._words.is_measure(number.end)
                and (span := _spread(f"{last}-{number.text}")[1:])
            ):
                return span, number.end
        if (link != ", " and not starts("list", link)) or not (found := self._single(end + 1)):
            return None
        following = self._words.ahead(found[1], 1)
        goes_on = following in ("", ", ") or starts("list", following)
        if not found[0].numbers or (link == ", " and not (goes_on and found[0].bare)):
            return None
        kind = last.rpartition(" ")[0] if found[0].bare else ""  # "chapters 2 and 3"
        return tuple(f"{kind} {number}".strip() for number in found[0].numbers), found[1]

    def _steps(self, place: int) -> list[_Step]:
        """Such as "пункт 2 статьи 6" or "Article 6, paragraph 2"."""
        steps: list[_Step] = []
        while step := self._step(place):
            if any(step.unit == earlier.unit for earlier in steps):
                break
            if (
                self._words.word(place - 1) == ","
                and steps
                and _UNITS.index(step.unit) < _UNITS.index(steps[-1].unit)
            ):
                break
            steps.append(step)
            place = step.end
            is_narrow = _UNITS.index(step.unit) > _UNITS.index("section")
            link = self._words.word(place)
            place += link in (",", "of") or (is_narrow and bool(starts("inside", link + " ")))
            place += self._words.word(place) == "the"
        return steps

    def _step(self, place: int) -> _Step | None:
        if unit := _unit(self._words.word(place)):
            at = place + 1
            at += self._words.word(at) == "." and len(self._words.word(place)) < 5
            at += self._words.word(at) == "§"
            if sign := starts("number_sign", self._words.ahead(at)):
                at += sign.count(" ")
                at += self._words.word(at) == "."
            number = self._words.number(at) or self._words.letter(at, unit)
            if not number or (number.ordinal and self._words.word(at).isascii()):
                return None
            is_count = number.spelled and not number.ordinal and self._words.is_measure(number.end)
            return None if is_count else _Step(unit, number, number.end)
        number = self._words.number(place)
        if not number or not (unit := _unit(word := self._words.word(number.end))) or word in ("s", "§"):
            return None
        if not number.ordinal:  # "в 5 статье", but not "3 sections" or "в 3 пункта"
            is_few = number.text in ("2", "3", "4") and word.endswith(("та", "ла", "ца", "ти"))
            if number.spelled or word.isascii() or is_few or word.endswith(("ах", "ях", "ми", "ев")):
                return None
            if self._words.number(number.end + 1 + (self._words.word(number.end + 1) == ".")):
                return None
        is_position = number.ordinal and word in ("paragraph", "para", "point", "part", "item")
        return _Step("passage" if is_position else unit, number, number.end + 1)


def _joined(steps: list[_Step]) -> str:
    """One citation in the form that `core.documents.numbers.find` resolves."""
    ordered = sorted((step for step in steps if step.unit != "passage"), key=lambda s: _UNITS.index(s.unit))
    if not ordered or (len(ordered) == 1 and ordered[0].unit == "paragraph" and ordered[0].number.ordinal):
        return ""  # "второй абзац" and "вторую часть" are places in the text at hand
    while len(ordered) > 1 and ordered[0].unit in ("part", "division", "chapter"):
        if ordered[0].unit == "division" and ordered[1].unit == "point":
            break
        ordered.pop(0)
    outer, *inner = ordered
    text = outer.number.text
    if outer.unit == "annex":
        return " ".join(["annex", text, *(step.number.text for step in inner[:1])])
    for step in inner:
        text = step.number.text if "." in step.number.text else f"{text}({step.number.text})"
    return f"{outer.unit} {text}" if outer.unit in ("part", "chapter") else text


def _spread(number: str) -> tuple[str, ...]:
    """The numbers of the range "5-7"; any other number, such as 52.1-1, stays one."""
    span = re.fullmatch(r"([0-9]+)-([0-9]+)", number)
    if span and 0 < int(span[2]) - int(span[1]) <= _LONGEST_RANGE:
        return tuple(map(str, range(int(span[1]), int(span[2]) + 1)))
    return (number,) if number else ()
