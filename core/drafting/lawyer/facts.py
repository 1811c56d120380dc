"""Figures, dates and addresses in a draft, and whether anyone gave them."""

import re
from collections.abc import Iterator
from fractions import Fraction

from core.documents.checking import numerals

_UNIT = (
    r"(?:%|per\s?cent\b|(?:(?:business|calendar|working|consecutive)\s+)?(?:minute|hour|day|week|month|year)s?\b"
    r"|dollars?\b|euros?\b|pounds\b|USD|EUR|GBP|[ap]\.?m\b|процент\w*|руб(?:л\w+|\b)|₽|евро\b|доллар\w*"
    r"|(?:(?:рабоч|календарн|банковск)\w+\s+)?(?:дн(?:я|ей|ям|ями|ях)|день|суток|час(?:а|ов)?|минут\w?"
    r"|недел\w+|месяц\w*|года?|лет)\b)"
)
_DIGITS = r"\d+(?:[ ,\xa0]\d{3})*(?:[.,:]\d+)?"
_MONTH = (
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|января|февраля|марта|апреля|мая|июня|июля|августа|сентября|октября|ноября|декабря)"
)
_FACT = re.compile(
    r"(?P<blank>\[[^\]\n]*\])"
    r"|(?P<address>\b[\w.+-]{1,60}@[\w-]+(?:\.[\w-]+)+|\b(?:https?://|www\.)\S*[\w/])"
    rf"|\b(?:\d\d?(?:st|nd|rd|th)?\s{_MONTH}|{_MONTH}\s\d\d?\b(?:st|nd|rd|th)?),?(?:\s\d{{4}})?"
    r"|\b\d\d?\.\d\d\.\d{4}\b|\b\d\d?:\d\d\b(?i:\s?[ap]m\b)?"
    rf"|[$€£]\s?{_DIGITS}"
    rf"|(?<![\w.,]){_DIGITS}\s?(?:\([^()\d]{{3,60}}\)\s)?-?(?i:{_UNIT})"
    rf"|\b(?P<spelled>(?:[^\W\d]+[\s-]){{1,3}}?)(?:\({_DIGITS}\)\s)?(?i:{_UNIT})"
)
_WORD = re.compile(r"[^\W\d_]+")
_ORDINAL = re.compile(r"(?:first|second|third|th|ый|ий|ой)\Z")


def stated(text: str) -> Iterator[tuple[int, int]]:
    """Where the text states a period, amount, date, time or address, outside its blanks."""
    for found in _FACT.finditer(text):
        start = found.start()
        if found["spelled"]:
            words = list(_WORD.finditer(text, start, found.end("spelled")))
            numeral = []
            while words and _is_cardinal(words[-1][0]):
                numeral.append(words.pop())
            if not numeral:
                continue
            start = numeral[-1].start()
        if not found["blank"]:
            yield start, found.end() - found[0].endswith(",")


def values(text: str) -> set[Fraction]:
    """Every number in it, in digits or in words."""
    found = {_value(digits) for digits in re.findall(_DIGITS, text)}
    found |= {Fraction(digits) for digits in re.findall(r"\d{1,12}", text)}
    run: list[str] = []
    for word in (*_WORD.findall(text), ""):
        if lemma := word and word.lower() not in ("a", "and", "с") and numerals.lemma(word):
            run.append(lemma)
        elif run:
            whole = numerals.value(run)
            singly = (numerals.value([lemma]) for lemma in run)
            found |= {value for value in ([whole] if whole is not None else singly) if value is not None}
            run = []
    return found


def unsupported(text: str, told: str, wording: str) -> list[tuple[int, int]]:
    """The facts in the text that people have not told, and that the document's wording does not state.

    In wording only facts count, or a section's number would vouch for as many days.
    """
    if not (spans := list(stated(text))):
        return []
    sources = "; ".join((told, *(wording[start:end] for start, end in stated(wording))))
    given, folded = values(sources), sources.casefold()

    def is_given(words: str) -> bool:
        if "@" in words or words.startswith(("http", "www.")):
            return words.casefold() in folded
        first = re.search(_DIGITS, words)
        return (_value(first[0]) in given or values(words) <= given) if first else values(words) <= given

    return [span for span in spans if not is_given(text[span[0] : span[1]])]


def as_blanks(text: str, spans: list[tuple[int, int]]) -> str:
    """The model's guess stays readable inside the blank: "[30 days?]"."""
    for start, end in reversed(spans):
        text = f"{text[:start]}[{text[start:end]}?]{text[end:]}"
    return text


def _is_cardinal(word: str) -> bool:
    lemma = numerals.lemma(word)
    return bool(lemma) and not _ORDINAL.search(lemma) and numerals.value([lemma]) is not None


def _value(digits: str) -> Fraction:
    plain = re.sub(r"[ ,\xa0](?=\d{3}(?!\d))", "", digits[:30]) if not digits.startswith("0") else digits[:30]
    number = re.match(r"\d+(?:\.\d+)?", plain.replace(",", ".").replace(":", "."))
    return Fraction(number[0]) if number else Fraction(0)
