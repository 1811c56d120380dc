"""Declines a Russian name: its head noun and the adjectives that agree with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
ADJECTIVES = ("ADJF", "PRTF")
CYRILLIC = re.compile("[а-яёА-ЯЁ]")

Parse = Any  # pymorphy3 has no type information


class Form(NamedTuple):
    case: str
    number: str


FORMS = tuple(Form(case, number) for number in ("sing", "plur") for case in CASES)


@cache
def _analyzer() -> Any:
    import pymorphy3  # type: ignore[import-untyped]

    return pymorphy3.MorphAnalyzer()


@lru_cache(maxsize=20_000)
def parses(word: str) -> tuple[Parse, ...]:
    """The readings of a Russian word, likeliest first; none for any other word."""
    return tuple(_analyzer().parse(word.lower())) if CYRILLIC.match(word[-1:]) else ()


def part_of_speech(word: str) -> str:
    return str(found[0].tag.POS) if (found := parses(word)) else ""


def form_of(parse: Parse) -> Form:
    case = str(parse.tag.case)
    return Form({"gen2": "gent", "acc2": "accs", "loc2": "loct"}.get(case, case), str(parse.tag.number))


@lru_cache(maxsize=5_000)
def spellings(word: str) -> frozenset[str]:
    """Every form of a word, whatever its part of speech."""
    return frozenset(form.word for parse in parses(word)[:3] for form in parse.lexeme)


@dataclass(frozen=True)
class Declension:
    number: str
    gender: str
    animate: bool
    forms: dict[Form, tuple[str, ...]]  # in lower case; words that do not decline are as given

    def predicate(self, verb: Parse, number: str) -> str:
        """The verb or short adjective as this subject needs it: "обязана", "оказываются"."""
        has_gender = verb.tag.POS != "VERB" or verb.tag.tense == "past"
        gender = {self.gender.replace("ms-f", "masc")} if has_gender and number == "sing" else set()
        return str((verb.inflect({number, *gender}) or verb).word)

    def agreeing(self, adjective: Parse, form: Form) -> str:
        return _agreeing(adjective, form, self.gender, self.animate)


@lru_cache(maxsize=5_000)
def declension(words: tuple[str, ...], case: str = "nomn") -> Declension | None:
    """None if the words are no noun phrase. They are taken to be in `case` if they can be."""
    for wanted in ((case,), CASES):
        for place in range(min(len(words), 5)):
            for head in _heads(words, place, wanted):
                modifiers = [_modifier(word, head) for word in words[:place]]
                if all(modifier or _is_link(word) for modifier, word in zip(modifiers, words, strict=False)):
                    return _declined(words, [*modifiers, head])
    return None


def _heads(words: tuple[str, ...], place: int, cases: Sequence[str]) -> list[Parse]:
    word = words[place]
    if _is_abbreviation(word):
        return []
    following = next((other for other in words[place + 1 : place + 4] if not _is_link(other)), "")
    if any(_modifier(word, noun) for noun in _nouns(following, cases)):
        return []  # "рабочий день": the adjective is a noun only on its own
    adjectives = [one for one in parses(word) if one.tag.POS in ADJECTIVES and form_of(one).case in cases]
    return _nouns(word, cases) or (adjectives if len(words) == 1 else [])


def _nouns(word: str, cases: Sequence[str]) -> list[Parse]:
    nouns = [parse for parse in parses(word) if parse.tag.POS == "NOUN" and form_of(parse).case in cases]
    return sorted(nouns, key=lambda parse: any(mark in parse.tag for mark in ("Name", "Surn", "Fixd")))


def _is_abbreviation(word: str) -> bool:
    """ПДн and ООО, but not БАНК."""
    is_word = any(parse.is_known and "Fixd" not in parse.tag for parse in parses(word)[:1])
    return sum(map(str.isupper, word)) > 1 and len(word) <= 4 and not is_word


def _is_link(word: str) -> bool:
    return part_of_speech(word) in ("CONJ", "ADVB", "PRCL")


def _modifier(word: str, head: Parse) -> Parse | None:
    for parse in parses(word):
        if parse.tag.POS in ADJECTIVES and form_of(parse) == form_of(head):
            return parse
    return None


def _declined(words: tuple[str, ...], group: list[Parse]) -> Declension:
    *modifiers, head = group
    gender, animate = str(head.tag.gender or "masc"), head.tag.animacy != "inan"
    rest = list(words[len(group) :])
    # In "данные, разрешённые для распространения" the word after the head agrees with it too.
    participle = _modifier(rest[0], head) if rest and form_of(head).case == "nomn" else None
    forms = {}
    for form in FORMS:
        if head.tag.POS in ADJECTIVES:
            noun = _agreeing(head, form, gender, animate)
        elif (inflected := head.inflect(set(form))) and inflected.tag.number == form.number:
            noun = inflected.word
        else:
            continue
        agreed = [
            _agreeing(parse, form, gender, animate) if parse else word
            for parse, word in zip(modifiers, words, strict=False)
        ]
        if participle and participle.tag.POS == "PRTF":
            rest[0] = _agreeing(participle, form, gender, animate)
        forms[form] = (*agreed, noun, *rest)
    return Declension(form_of(head).number, gender, animate, forms)


def _agreeing(adjective: Parse, form: Form, gender: str, animate: bool) -> str:
    wanted = set(form) if form.number == "plur" else {*form, gender if gender != "ms-f" else "masc"}
    if form.case == "accs" and (form.number == "plur" or "masc" in wanted):
        wanted.add("anim" if animate else "inan")
    inflected = adjective.inflect(wanted)
    return str((inflected or adjective).word)


def spelled_like(form: str, word: str) -> str:
    """A form of `word` with its capitals, and without ё unless the word has it."""
    if "ё" not in word.lower():
        form = form.replace("ё", "е")
    if word.isupper() and len(word) > 1:
        return form.upper()
    return "".join(
        sign.upper() if word[place : place + 1].isupper() else sign for place, sign in enumerate(form)
    )
