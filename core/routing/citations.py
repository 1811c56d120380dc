"""Finds the sections and proposals that a message cites, and tells their numbers from quantities."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from core.routing.tokens import Token
from core.routing.vocabulary import ends, has, starts

# From the widest to the narrowest.
_UNITS = (
    "annex", "part", "division", "chapter", "article", "section", "clause", "paragraph", "point", "subpoint",
    "passage",
)  # fmt: skip
_FIGURES = re.compile(r"([0-9]{1,4}(?:[-.–][0-9]{1,4})*)(-?[^\W\d]{1,3})?((?:\(\w+\))*)")
_ORDINAL_ENDING = re.compile(r"st|nd|rd|th|-?(?:[аоуыиье]?[йяюм]|о?го|о?му)|-е")
_ROMAN = re.compile(r"(?=.)C?(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})")
# The beginnings of number words: no other word needs the dictionary.
_NUMERAL = re.compile(
    "one$|tw[oe]|th(ree|ir)|f(our|ort|ive|if|irst)|s(ix|even|econd)|eigh|nin[et]|ten(th)?$|eleven|hundred|and$"
    "|од[ин]|дв[ае]|тр[ие]|чет[ыв]|пят|шест|се[мд]|вос[еь]м|де[вс]я|сорок|сто$|сот[аоуы]|перв|втор"
)
_LONGEST_RANGE = 50


@dataclass(frozen=True)
class Citation:
    numbers: tuple[str, ...] = ()
    label: str | None = None  # of a proposal
    bare: bool = False  # no word such as "article" says that it is one
    faint: bool = False  # nor does its form, as that of "4.2" or "пятую" does
    external: bool = False  # of another act
    division: bool = False  # "раздел 2"


class _Number(NamedTuple):
    text: str
    end: int
    ordinal: bool = False
    spelled: bool = False


class _Step(NamedTuple):
    unit: str
    number: _Number
    end: int


@lru_cache(maxsize=4096)
def _unit(word: str) -> str:
    return next((unit for unit in _UNITS if starts(unit, word + " ")), "")


class Scanner:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens

    def at(self, place: int) -> tuple[Citation, int] | None:
        """The citation that starts at this token, and where it ends."""
        if not (found := self._single(place)):
            return None
        citation, end = found
        while citation.numbers and (more := self._continued(citation, place, end)):
            citation, end = replace(citation, numbers=citation.numbers + more[0]), more[1]
        if citation.bare and _unit(self._word(end)) in ("article", "point", "division", "chapter"):
            citation, end = replace(citation, bare=False, faint=False), end + 1  # "пятую и шестую статьи"
        return replace(citation, external=bool(starts("external", self._ahead(end, 6)))), end

    def _word(self, place: int) -> str:
        return self._tokens[place].word if 0 <= place < len(self._tokens) else ""

    def _ahead(self, place: int, count: int = 3) -> str:
        return "".join(token.word + " " for token in self._tokens[place : place + count])

    def _behind(self, place: int, count: int = 2) -> str:
        return "".join(token.word + " " for token in self._tokens[max(place - count, 0) : place])

    def _single(self, place: int) -> tuple[Citation, int] | None:
        word = self._word(place)
        if re.fullmatch("[pр][0-9]{1,6}", word):
            return Citation(label="P" + word[1:]), place + 1
        if word.startswith(("pream", "преам")) and starts("preamble", word + " "):
            return Citation(("preamble",)), place + 1
        if steps := self._steps(place):
            numbers = _spread(_joined(steps))
            is_division = [step.unit for step in steps] == ["division"]
            return (Citation(numbers, division=is_division), steps[-1].end) if numbers else None
        if (number := self._number(place)) and self._may_be_section(place, number):
            end = number.end + (number.ordinal and self._word(number.end) == "one")
            is_marked = number.ordinal or not number.text.isdigit()
            return Citation(_spread(number.text), bare=True, faint=not is_marked), end
        return None

    def _continued(self, citation: Citation, start: int, end: int) -> tuple[tuple[str, ...], int] | None:
        """The next item of "5, 6 and 7", or the rest of "articles 5 to 7"."""
        link, last = self._ahead(end, 1), citation.numbers[-1]
        is_plural = self._word(start).endswith(("s", "и", "ы", "х"))
        if starts("range", link) and (is_plural or self._word(start - 1) in ("с", "со")):
            number = self._number(end + 1)
            if number and not self._is_measure(number.end) and (span := _spread(f"{last}-{number.text}")[1:]):
                return span, number.end
        if (link != ", " and not starts("list", link)) or not (found := self._single(end + 1)):
            return None
        following = self._ahead(found[1], 1)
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
                self._word(place - 1) == ","
                and steps
                and _UNITS.index(step.unit) < _UNITS.index(steps[-1].unit)
            ):
                break
            steps.append(step)
            place = step.end
            is_narrow = _UNITS.index(step.unit) > _UNITS.index("section")
            link = self._word(place)
            place += link in (",", "of") or (is_narrow and bool(starts("inside", link + " ")))
            place += self._word(place) == "the"
        return steps

    def _step(self, place: int) -> _Step | None:
        if unit := _unit(self._word(place)):
            at = place + 1
            at += self._word(at) == "." and len(self._word(place)) < 5
            at += self._word(at) == "§"
            if sign := starts("number_sign", self._ahead(at)):
                at += sign.count(" ")
                at += self._word(at) == "."
            number = self._number(at) or self._letter(at, unit)
            if not number or (number.ordinal and self._word(at).isascii()):
                return None
            is_count = number.spelled and not number.ordinal and self._is_measure(number.end)
            return None if is_count else _Step(unit, number, number.end)
        number = self._number(place)
        if not number or not (unit := _unit(word := self._word(number.end))) or word in ("s", "§"):
            return None
        if not number.ordinal:  # "в 5 статье", but not "3 sections" or "в 3 пункта"
            is_few = number.text in ("2", "3", "4") and word.endswith(("та", "ла", "ца", "ти"))
            if number.spelled or word.isascii() or is_few or word.endswith(("ах", "ях", "ми", "ев")):
                return None
            if self._number(number.end + 1 + (self._word(number.end + 1) == ".")):
                return None
        is_position = number.ordinal and word in ("paragraph", "para", "point", "part", "item")
        return _Step("passage" if is_position else unit, number, number.end + 1)

    def _letter(self, place: int, unit: str) -> _Number | None:
        """A roman numeral or a letter, which only a unit's word makes a number."""
        if place >= len(self._tokens):
            return None
        word, typed = self._tokens[place]
        if re.fullmatch(r"\(\w\)", word):
            return _Number(word[1], place + 1)
        is_pronoun = word == "i" and (typed == "i" or ends("determiner", self._behind(place - 1, 1)))
        is_roman = _ROMAN.fullmatch(typed.upper()) and not is_pronoun
        is_letter = len(word) == 1 and word.isalpha() and unit in ("annex", "part") and typed.isupper()
        return _Number(typed, place + 1) if is_roman or is_letter else None

    def _number(self, place: int) -> _Number | None:
        if figures := _FIGURES.fullmatch(self._word(place)):
            digits, ending, brackets = figures[1].replace("–", "-"), figures[2] or "", figures[3]
            if _ORDINAL_ENDING.fullmatch(ending):
                return _Number(digits, place + 1, ordinal=True)
            if ending in ("am", "pm", "k", "x") or (not ending.isascii() and len(ending) > 1):
                return None
            typed = self._tokens[place].typed[len(digits) :][: len(ending)]
            return _Number(digits + typed + brackets, place + 1)
        word = self._word(place)
        return self._spelled(place) if word != "and" and _NUMERAL.match(word) else None

    def _spelled(self, place: int) -> _Number | None:
        from core.documents.checking import numerals  # its package takes long to import

        lemmas: list[str] = []
        found = None
        for end in range(place, place + 5):
            if not _NUMERAL.match(self._word(end)) or not (lemma := numerals.lemma(self._word(end))):
                break
            lemmas.append(lemma)
            ordinal = lemma.endswith(("th", "first", "second", "third", "ый", "ой", "ий"))
            if (value := numerals.value(lemmas)) and value.denominator == 1:
                found = _Number(str(value), end + 1, ordinal, spelled=True)
            if ordinal:
                break
        return found

    def _is_measure(self, place: int) -> bool:
        return self._word(place) == "¤" or bool(starts("measure", self._ahead(place)))

    def _may_be_section(self, place: int, number: _Number) -> bool:
        """Whether a number with no unit's word is more likely a section than a quantity."""
        before, following = self._behind(place), self._ahead(number.end, 2)
        if self._is_measure(number.end) or re.match(r"0|[0-9]{4}", number.text):
            return False
        if number.ordinal:
            return not starts("counted", following) and self._stands_alone(place, number)
        if number.spelled and (number.text == "1" or not self._word(place).isascii()):
            return False
        is_subject = self._word(place - 1) in ("is", "are", "about") and has("question", self._opening(place))
        is_subject = is_subject or following.startswith(("that ", "which "))  # "it is 9 that needs work"
        if (ends("quantity", before) and not is_subject) or self._is_new_value(place, number):
            return False
        if not number.text.isdigit() or not following[:1].isalpha() or starts("follower", following):
            return True
        return following.isascii() and not any(word.endswith("s") for word in following.split())

    def _stands_alone(self, place: int, number: _Number) -> bool:
        """Whether an ordinal has no noun of its own, unlike in "the second floor" and "вторая попытка"."""
        word, following = self._word(number.end - 1), self._word(number.end)
        if word.isascii():
            is_free = not following.isalpha() or following == "one" or starts("follower", following + " ")
            return self._word(place - 1) == "the" and bool(is_free or self._word(place - 2) == "make")
        return not word.endswith(("ое", "ье", "ые", "х")) and not _agree(word, following)

    def _opening(self, place: int) -> str:
        """The words from the last mark up to this one."""
        return re.split(r"[,;:.!?\n-] ", self._behind(place, 12))[-1]

    def _is_new_value(self, place: int, number: _Number) -> bool:
        """Either number of "change 30 to 45" and "замени 30 на 45"."""
        if self._word(place - 1) in ("to", "на"):
            opening = self._opening(place)
            if self._word(place - 2).isdigit() and has("swap", opening):
                return True
            return (
                not has("destination", opening) and not ends("reference", opening) and number.text.isdigit()
            )
        link = self._word(number.end)
        is_swap = link in ("to", "на") or (link == "with" and self._word(place - 1) == "replace")
        other = self._number(number.end + 1) if is_swap else None
        return bool(other) and self._word(place - 1) in (
            "change",
            "replace",
            "from",
            "замени",
            "поменяй",
            "с",
        )


def _agree(ordinal: str, noun: str) -> bool:
    """In any case but the genitive, which looks like the plural of "поправь в пятой даты"."""
    from core.documents.terms import russian  # its package takes long to import

    nouns = [
        parse.tag
        for parse in russian.parses(noun)[:2]
        if parse.tag.POS == "NOUN" and parse.tag.case != "gent"
    ]
    forms = {
        (parse.tag.case, parse.tag.gender) for parse in russian.parses(ordinal) if parse.tag.POS == "ADJF"
    }
    return len(noun) > 2 and any(tag.number == "sing" and (tag.case, tag.gender) in forms for tag in nouns)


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
