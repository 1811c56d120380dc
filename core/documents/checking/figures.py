"""Numbers given twice, in words and in digits, that do not agree: "ten (15) days"."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from core.documents.checking import numerals
from core.documents.checking.findings import Finding, Severity, quoted
from core.documents.terms.passages import Passage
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
_FIGURE = rf"(?P<sign>[A-Z]{{0,3}}\s?[$€£]\s?|(?:USD|EUR|GBP)\s?)?{_DIGITS}(?:st|nd|rd|th|-?[а-я]{{1,3}})?\s?(?P<unit>{_UNIT})?"
_BRACKETS = re.compile(r"\(\s*([^()]{1,250})\)")
_ONLY_FIGURE = re.compile(rf"{_FIGURE}\s*", re.IGNORECASE)
_FIGURE_BEFORE = re.compile(rf"(?<![\w.,/-]){_FIGURE}(?:\s*\d\d\s*коп\w*\.?)?\s*\Z", re.IGNORECASE)
_ENDS_IN_DIGITS = re.compile(r"\d")
_UNIT_AFTER = re.compile(rf"(?:\s*\b{_UNIT}|\s*%)+\s*\Z", re.IGNORECASE)
_CENTS = re.compile(
    r"(?:\s+and\s+(?:\w\w/100|[\w\s-]{2,25}?\scents?)(?:\s+dollars)?|(?<=[а-я.])\s+\d\d\s*коп\w*\.?"
    r"|(?:(?<=рублей)|(?<=рубля)|(?<=рубль))[\w\s,]{2,30}\sкоп\w*\.?)\s*\Z",
    re.IGNORECASE,
)
_TAIL = re.compile(r"(?:[^\W\d_]+[\s‑-]*)+\Z")
_LETTERS = re.compile(r"[^\W\d_]+")
_CITED = re.compile(
    r"(?:\b(?:article|section|clause|paragraph|chapter|part|annex|schedule)s?|§|№|\b(?:стать|пункт|част|глав|абзац)\w*)\s*\Z",
    re.IGNORECASE,
)
_REACH = 200  # characters


def mismatches(passages: Sequence[Passage]) -> Iterator[Finding]:
    for passage in passages:
        text = passage.text
        for brackets in _BRACKETS.finditer(text, passage.start):
            before = text[max(passage.start, brackets.start() - _REACH) : brackets.start()]
            if not (pair := _words_first(before, brackets, text) or _digits_first(before, brackets[1])):
                continue
            length, spelled, digits, has_cents = pair
            if not any(_agree(spelled, reading, has_cents) for reading in _readings(digits)):
                after = re.match(r"(?:\s[^\W\d_]+)?", text[brackets.end() : brackets.end() + 30])
                words = text[brackets.start() - length : brackets.end()] + (after[0] if after else "")
                message = Phrase(
                    "check-number-mismatch",
                    words=quoted(words, limit=200),
                    spelled=_shown(spelled),
                    digits=digits,
                )
                yield Finding("number-mismatch", Severity.ERROR, passage.section.id, message)


_Pair = tuple[int, Fraction, str, bool]


def _words_first(before: str, brackets: re.Match[str], text: str) -> _Pair | None:
    figure = _ONLY_FIGURE.fullmatch(brackets[1])
    if not figure or before.rstrip(" ").endswith("\n\n"):
        return None
    words, has_cents = _without_units(before)
    if (
        len(words) < len(before.rstrip())
        and not (figure["sign"] or figure["unit"])
        and _is_list_item(figure, text)
    ):
        return None
    tail: list[str] = []
    best: tuple[int, Fraction] | None = None
    end = len(words)
    for word in reversed(list(_LETTERS.finditer(words))):
        if words[word.end() : end].strip(" \t\r\n\xa0‑-") not in ("", "," * bool(tail and tail[0] != "and")):
            break
        if not (lemma := numerals.lemma(word[0])):
            break
        tail.insert(0, lemma)
        end = word.start()
        if (value := numerals.value(tail)) is not None:
            best = end, value
    if (
        best is None
        or _CITED.search(words, 0, best[0])
        or (
            tail[-1:] == ["one"]
            and _is_list_item(figure, text)
            and re.search(r"\b(?:any|no|the|each|which)\s+\Z", words[: best[0]])
        )
    ):
        return None
    return len(before) - best[0], best[1], figure["digits"], has_cents


def _is_list_item(figure: re.Match[str], text: str) -> bool:
    """In "within ten days (1) pay and (2) report" the digits are labels."""
    digits = figure["digits"]
    return (
        digits.isdigit() and len(digits) == 1 and any(f"({int(digits) + step})" in text for step in (1, -1))
    )


def _digits_first(before: str, inside: str) -> _Pair | None:
    before = before[-50:]
    if (
        not _ENDS_IN_DIGITS.search(before)
        or not inside[0].isalpha()
        or not (figure := _FIGURE_BEFORE.search(before))
    ):
        return None
    words, has_cents = _without_units(inside)
    if re.search(r"[^\w\s,‑-]|\d", words) or _CITED.search(before, 0, figure.start()):
        return None
    lemmas = []
    for word in _LETTERS.findall(words):
        lemmas.append(numerals.lemma(word))
        if not lemmas[-1]:
            return None
    value = numerals.value(lemmas)
    # "1 500,50 (одна тысяча пятьсот) рублей 50 копеек" spells only the roubles.
    has_cents = has_cents or bool(value and value >= 100 and not words.isascii())
    return None if value is None else (len(before) - figure.start(), value, figure["digits"], has_cents)


def _without_units(words: str) -> tuple[str, bool]:
    tail, cents = _CENTS.subn("", words[-70:])
    return (words[:-70] + _UNIT_AFTER.sub("", tail)).rstrip(), bool(cents)


def _readings(digits: str) -> list[Fraction]:
    """ "1,500" is fifteen hundred in London and one and a half in Moscow."""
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


def _agree(spelled: Fraction, digits: Fraction, has_cents: bool) -> bool:
    if has_cents:
        return int(spelled) == int(digits)
    recurring = 10**6 % spelled.denominator != 0  # two thirds is 66.67%
    if spelled.denominator != 1 and abs(spelled * 100 - digits) < (1 if recurring else Fraction(1, 1000)):
        return True
    return spelled == digits or (recurring and abs(spelled - digits) < Fraction(1, 100))


def _shown(value: Fraction) -> str:
    return f"{float(value):g}" if value.denominator != 1 and 1000 % value.denominator == 0 else str(value)
