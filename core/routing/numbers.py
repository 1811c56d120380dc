"""Reads a message's words by their place, and the numbers among them, in figures or spelled out."""

import re
from typing import NamedTuple

from core.routing.tokens import Token
from core.routing.vocabulary import ends, starts

_FIGURES = re.compile(r"([0-9]{1,4}(?:[-.–][0-9]{1,4})*)(-?[^\W\d]{1,3})?((?:\(\w+\))*)")
_ORDINAL_ENDING = re.compile(r"st|nd|rd|th|-?(?:[аоуыиье]?[йяюм]|о?го|о?му)|-е")
_ROMAN = re.compile(r"(?=.)C?(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})")
# The beginnings of number words: no other word needs the dictionary.
_NUMERAL = re.compile(
    "one$|tw[oe]|th(ree|ir)|f(our|ort|ive|if|irst)|s(ix|even|econd)|eigh|nin[et]|ten(th)?$|eleven|hundred|and$"
    "|од[ин]|дв[ае]|тр[ие]|чет[ыв]|пят|шест|се[мд]|вос[еь]м|де[вс]я|сорок|сто$|сот[аоуы]|перв|втор"
)


class Number(NamedTuple):
    text: str
    end: int
    ordinal: bool = False
    spelled: bool = False


class Words:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens

    def word(self, place: int) -> str:
        return self._tokens[place].word if 0 <= place < len(self._tokens) else ""

    def ahead(self, place: int, count: int = 3) -> str:
        return "".join(token.word + " " for token in self._tokens[place : place + count])

    def behind(self, place: int, count: int = 2) -> str:
        return "".join(token.word + " " for token in self._tokens[max(place - count, 0) : place])

    def letter(self, place: int, unit: str) -> Number | None:
        """A roman numeral or a letter, which only a unit's word makes a number."""
        if place >= len(self._tokens):
            return None
        word, typed = self._tokens[place]
        if re.fullmatch(r"\(\w\)", word):
            return Number(word[1], place + 1)
        is_pronoun = word == "i" and (typed == "i" or ends("determiner", self.behind(place - 1, 1)))
        is_roman = _ROMAN.fullmatch(typed.upper()) and not is_pronoun
        is_letter = len(word) == 1 and word.isalpha() and unit in ("annex", "part") and typed.isupper()
        return Number(typed, place + 1) if is_roman or is_letter else None

    def number(self, place: int) -> Number | None:
        if figures := _FIGURES.fullmatch(self.word(place)):
            digits, ending, brackets = figures[1].replace("–", "-"), figures[2] or "", figures[3]
            if _ORDINAL_ENDING.fullmatch(ending):
                return Number(digits, place + 1, ordinal=True)
            if ending in ("am", "pm", "k", "x") or (not ending.isascii() and len(ending) > 1):
                return None
            typed = self._tokens[place].typed[len(digits) :][: len(ending)]
            return Number(digits + typed + brackets, place + 1)
        word = self.word(place)
        return self._spelled(place) if word != "and" and _NUMERAL.match(word) else None

    def _spelled(self, place: int) -> Number | None:
        from core.documents.checking import numerals  # its package takes long to import

        lemmas: list[str] = []
        found = None
        for end in range(place, place + 5):
            if not _NUMERAL.match(self.word(end)) or not (lemma := numerals.lemma(self.word(end))):
                break
            lemmas.append(lemma)
            ordinal = lemma.endswith(("th", "first", "second", "third", "ый", "ой", "ий"))
            if (value := numerals.value(lemmas)) and value.denominator == 1:
                found = Number(str(value), end + 1, ordinal, spelled=True)
            if ordinal:
                break
        return found

    def is_measure(self, place: int) -> bool:
        return self.word(place) == "¤" or bool(starts("measure", self.ahead(place)))
