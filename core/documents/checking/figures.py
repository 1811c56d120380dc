"""Numbers given twice, in words and in digits, that do not agree: "ten (15) days"."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from core.documents.checking import numerals
from core.documents.checking.findings import Finding, Severity, quoted
from core.documents.passages import Passage
from core.documents.references.words import expects_number
from core.texts import Phrase

_DIGITS = (
    r"(?P<digits>(?:\d{1,3}[ -])?\d{1,2}/\d{1,3}|\d{1,3}(?:[ ,.\xa0\u202f]\d{3}){1,5}(?!\d)(?:[.,]\d{1,2})?"
    r"|\d{1,15}(?:[.,]\d{1,6})?)"
)
_UNIT = (
    r"(?:%|per\s?cent|(?:(?:US|U\.S\.|United\s+States)\s+)?dollars?|euros?|pounds?(?:\s+sterling)?|USD|EUR|GBP|RUB"
    r"|(?:(?:business|calendar|working)\s+)?(?:day|week|month|year|hour)s?|only"
    r"|процент\w*|руб\w*\.?|₽|евро|доллар\w*(?:\s+США)?|(?:(?:рабоч|календарн|банковск)\w+\s+)?(?:дн\w+|день)|месяц\w*)"
)
_FIGURE = (
    rf"(?P<sign>[A-Z]{{0,3}}\s?[$€£]\s?|(?:USD|EUR|GBP)\s?)?{_DIGITS}"
    rf"(?:st|nd|rd|th|-?[а-я]{{1,3}})?\s?(?P<unit>{_UNIT})?"
)
_BRACKETS = re.compile(r"\(\s*([^()]{1,250})\)")
_ONLY_FIGURE = re.compile(rf"{_FIGURE}\s*", re.IGNORECASE)
_FIGURE_BEFORE = re.compile(rf"(?<![\w.,/-]){_FIGURE}(?:\s*\d\d\s*коп\w*\.?)?\s*\Z", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_UNIT_AFTER = re.compile(rf"(?:\s*\b{_UNIT}|\s*%)+\s*\Z", re.IGNORECASE)
_CENTS = re.compile(
    r"(?:\s+and\s+(?:\w\w/100|[\w\s-]{2,25}?\scents?)(?:\s+dollars)?|(?<=[а-я.])\s+\d\d\s*коп\w*\.?"
    r"|(?:(?<=рублей)|(?<=рубля)|(?<=рубль))[\w\s,]{2,30}\sкоп\w*\.?)\s*\Z",
    re.IGNORECASE,
)
_LETTERS = re.compile(r"[^\W\d_]+")
_OF = re.compile(r"\sof\s+\Z")
_PRONOUN = re.compile(r"\b(?:any|no|the|each|which)\s+one\Z")
_NEXT_WORD = re.compile(r"(?:\s[^\W\d_]+)?")
_REACH = 200  # characters


class _Twice(NamedTuple):
    length: int  # of the half that stands before the brackets
    spelled: Fraction
    digits: str
    whole_only: bool  # cents and kopecks are not compared


def mismatches(passages: Sequence[Passage]) -> Iterator[Finding]:
    for passage in passages:
        text = passage.text
        for brackets in _BRACKETS.finditer(text, passage.start):
            floor = passage.body_start if brackets.start() >= passage.body_start else passage.start
            before = text[max(floor, brackets.start() - _REACH) : brackets.start()]
            twice = _words_first(before, brackets[1], text) or _digits_first(before, brackets[1])
            if not twice or any(_agree(twice, reading) for reading in _readings(twice.digits)):
                continue
            after = _NEXT_WORD.match(text, brackets.end())
            assert after
            words = quoted(text, brackets.start() - twice.length, after.end(), limit=_REACH)
            message = Phrase(
                "check-number-mismatch", words=words, spelled=_shown(twice.spelled), digits=twice.digits
            )
            yield Finding("number-mismatch", Severity.ERROR, passage.section.id, message)


def closing_figure(words: str, *, decimal_comma: bool) -> Fraction | None:
    """The number that the words end with: "30", "thirty (30)", "30 (тридцати)", "thirty"."""
    words = words[-_REACH:].rstrip(" \xa0\n-‑")
    for ending in (words.removesuffix(")"), re.sub(r"\s*\([^()]*\)\Z", "", words)):
        if (figure := _FIGURE_BEFORE.search(ending)) and (readings := _readings(figure["digits"])):
            return readings[-1 if decimal_comma else 0]
    return spelled[1] if (spelled := _closing_number(words)) else None


def _words_first(before: str, inside: str, text: str) -> _Twice | None:
    if before[-1:].isdigit() or not (figure := _ONLY_FIGURE.fullmatch(inside)):
        return None
    if before.count("\n", len(before.rstrip())) > 1:
        return None
    words, has_cents = _without_units(before)
    may_be_label = len(words) < len(before.rstrip()) or _PRONOUN.search(words)
    if may_be_label and _is_list_item(inside, text):
        return None
    found = _closing_number(words)
    if found is None or _is_cited(words[: found[0]]):
        return None
    start, value = found
    # "One quarter of one percent"
    if (
        (of := _OF.search(words, 0, start))
        and (share := _closing_number(words[: of.start()]))
        and share[1] < 1
    ):
        start, value = share[0], share[1] * value
    return _Twice(len(before) - start, value, figure["digits"], has_cents)


def _is_cited(before: str) -> bool:
    return expects_number(before) or before.rstrip().endswith("№")


def _closing_number(words: str) -> tuple[int, Fraction] | None:
    """The start and value of the longest number that the words end with."""
    lemmas: list[str] = []
    found = None
    end = len(words)
    for word in reversed(list(_LETTERS.finditer(words))):
        lemma, joint = numerals.lemma(word[0]), words[word.end() : end].strip(" \t\r\n\xa0‑-")
        if not lemma or (joint and not (joint == "," and lemmas and lemma in ("thousand", "million"))):
            break
        lemmas.insert(0, lemma)
        end = word.start()
        if (value := numerals.value(lemmas)) is not None:
            found = end, value
    return found


def _is_list_item(label: str, text: str) -> bool:
    """In "within ten days (1) pay and (2) report" the digits are labels."""
    return label.isdecimal() and len(label) == 1 and any(f"({int(label) + step})" in text for step in (1, -1))


def _digits_first(before: str, inside: str) -> _Twice | None:
    first = _LETTERS.match(inside)
    if not first or not _DIGIT.search(before[-50:]) or not numerals.lemma(first[0]):
        return None
    before = before[-50:]
    figure = _FIGURE_BEFORE.search(before)
    words, has_cents = _without_units(inside)
    if not figure or re.search(r"[^\w\s,‑-]|\d", words) or _is_cited(before[: figure.start()]):
        return None
    value = numerals.value([numerals.lemma(word) for word in _LETTERS.findall(words)])
    if value is None:
        return None
    # "1 500,50 (одна тысяча пятьсот) рублей 50 копеек" spells only the roubles.
    whole_only = has_cents or (value >= 100 and not words.isascii())
    return _Twice(len(before) - figure.start(), value, figure["digits"], whole_only)


def _without_units(words: str) -> tuple[str, bool]:
    tail, cents = _CENTS.subn("", words[-70:])
    return (words[:-70] + _UNIT_AFTER.sub("", tail)).rstrip(), bool(cents)


def _readings(digits: str) -> list[Fraction]:
    """The figure "1,500" is fifteen hundred in London and one and a half in Moscow."""
    if "/" in digits:
        *whole, above, below = map(int, re.split(r"[ /-]", digits))
        return [sum(whole) + Fraction(above, below or 1)]
    plain = re.sub(r"\s", "", digits)
    spellings = (plain.replace(",", ""), plain.replace(".", "").replace(",", "."))
    grouped = [
        spelling
        for spelling, mark in zip(spellings, ",.", strict=True)
        if not re.search(rf"\{mark}(?!\d{{3}}(?!\d))", plain)
    ]
    return [Fraction(spelling) for spelling in grouped if spelling.count(".") < 2]


def _agree(twice: _Twice, digits: Fraction) -> bool:
    spelled = twice.spelled
    if twice.whole_only:
        return int(spelled) == int(digits)
    recurring = 10**6 % spelled.denominator != 0  # two thirds is 66.67%
    if spelled.denominator != 1 and abs(spelled * 100 - digits) < (1 if recurring else Fraction(1, 1000)):
        return True
    return spelled == digits or (recurring and abs(spelled - digits) < Fraction(1, 100))


def _shown(value: Fraction) -> str:
    return f"{float(value):g}" if value.denominator != 1 and 1000 % value.denominator == 0 else str(value)
