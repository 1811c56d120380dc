"""Reads numbers written in words, in English and in Russian in any case."""

from collections.abc import Sequence
from fractions import Fraction

from core.documents.counting import ORDINAL_TENS, ORDINAL_UNITS, TENS, UNITS
from core.documents.terms import russian

_UNITS = (
    " ".join(UNITS),
    " ".join(ORDINAL_UNITS),
    "ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать "
    "четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать",
    "нулевой первый второй третий четвёртый пятый шестой седьмой восьмой девятый десятый одиннадцатый "
    "двенадцатый тринадцатый четырнадцатый пятнадцатый шестнадцатый семнадцатый восемнадцатый девятнадцатый",
    "нуль одна двое трое четверо пятеро шестеро семеро",
)
_TENS = (
    " ".join(TENS),
    " ".join(ORDINAL_TENS),
    "двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто",
    "двадцатый тридцатый сороковой пятидесятый шестидесятый семидесятый восьмидесятый девяностый",
)
_HUNDREDS = (
    "сто двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот",
    "сотый двухсотый трёхсотый",
)
_VALUES = {
    word: value
    for rows, first, step in ((_UNITS, 0, 1), (_TENS, 20, 10), (_HUNDREDS, 100, 100))
    for row in rows
    for value, word in zip(range(first, 1000, step), row.split(), strict=False)
}
_SCALES = {
    "hundred": 100, "hundredth": 100, "thousand": 10**3, "thousandth": 10**3,
    "million": 10**6, "billion": 10**9,
    "тысяча": 10**3, "тысячный": 10**3, "миллион": 10**6, "миллиард": 10**9,
}  # fmt: skip
_PARTS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4} | {
    f"{word}s": value for value, word in enumerate(ORDINAL_UNITS) if value > 2
}
_RUSSIAN_PARTS = {"десятый": 10, "сотый": 100, "тысячный": 1000}
_OTHERS = {"and", "a", "point", "целый", "полтора", "с", "половина"}
_KNOWN = {*_VALUES, *_SCALES, *_PARTS, *_OTHERS}
_SUFFIXES = ("дневн", "месячн", "летн", "недельн", "часов", "кратн", "процентн")


def lemma(word: str) -> str:
    """The dictionary form of a word that can be part of a number; empty for any other."""
    word = word.lower()
    if word in _KNOWN:
        return word
    for suffix in _SUFFIXES:  # "десятидневный"
        if (stem := word.partition(suffix)[0]) != word and stem:
            return lemma({"одно": "один"}.get(stem, stem))
    return next((parse.normal_form for parse in russian.parses(word) if parse.normal_form in _KNOWN), "")


def value(words: Sequence[str]) -> Fraction | None:
    """The number that these lemmas spell, if they spell exactly one."""
    words = list(words)
    if not words:
        return None
    if words[0] == "полтора":
        return _times(Fraction(3, 2), value(["один", *words[1:]]))
    if words[-2:] == ["с", "половина"]:
        return _plus(value(words[:-2]), Fraction(1, 2))
    if "point" in words:
        place = words.index("point")
        digits = [_VALUES.get(word, 10) for word in words[place + 1 :]]
        decimals = Fraction("0." + "".join(map(str, digits))) if digits and max(digits) < 10 else None
        return _plus(_whole(words[:place]), decimals)
    if "целый" in words:
        place = words.index("целый")
        return _plus(_whole(words[:place]), value(words[place + 1 :]) if words[place + 1 :] else Fraction(0))
    if (whole := _whole(words)) is not None:
        return whole
    return _fraction(words)


def _fraction(words: list[str]) -> Fraction | None:
    """Such as "two thirds", "one and a half", "пять десятых"."""
    last = words[-1]
    is_ordinal = last.endswith(("th", "third", "ый", "ий", "ой"))
    parts = _PARTS.get(last) or _RUSSIAN_PARTS.get(last) or (_VALUES.get(last) if is_ordinal else None)
    if not parts:
        return None
    place = len(words) - words[::-1].index("and") if "and" in words else 0
    count = Fraction(1) if words[place:-1] in (["a"], []) else _whole(words[place:-1])
    return _plus(_whole(words[: place - 1]) if place else Fraction(0), _times(count, Fraction(1, parts)))


def _whole(words: Sequence[str]) -> Fraction | None:
    total, group, room = 0, 0, 1000  # `room`: what may follow must be smaller than this
    for place, word in enumerate(words):
        if word == "and" and place and words[place - 1] in _SCALES and place + 1 < len(words):
            continue
        if word == "a" and not place and len(words) > 1 and words[1] in _SCALES:
            continue
        if word in _VALUES and (number := _VALUES[word]) < room:
            group += number
            room = 100 if number >= 100 else 10 if number >= 20 else 0
        elif _SCALES.get(word) == 100:
            group, room = (group or 1) * 100, 100
        elif word in _SCALES and (group or not total):
            total, group, room = total + (group or 1) * _SCALES[word], 0, 1000
        else:
            return None
    return Fraction(total + group) if words else None


def _plus(one: Fraction | None, other: Fraction | None) -> Fraction | None:
    return None if one is None or other is None else one + other


def _times(one: Fraction | None, other: Fraction | None) -> Fraction | None:
    return None if one is None or other is None else one * other


def in_russian(number: int, case: str) -> str:
    """Of a number from 1 to 999, before a masculine noun."""
    hundreds, rest = divmod(number, 100)
    tens, units = divmod(rest, 10) if rest >= 20 else (0, rest)
    words = [
        row.split()[place]
        for row, place, count in (
            (_HUNDREDS[0], hundreds - 1, hundreds),
            (_TENS[2], tens - 2, tens),
            (_UNITS[2], units, units),
        )
        if count
    ]
    readings = (
        next(one for one in russian.parses(word) if one.normal_form == word and one.tag.POS != "NOUN")
        for word in words
    )
    return " ".join(one.inflect({case}).word.replace("ё", "е") for one in readings)
