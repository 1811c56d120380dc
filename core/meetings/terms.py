"""The few words on which the sense of a decision turns: its figures, its dates, and "not"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from core.organizer.when import words as when

_DENIES = re.compile(
    r"\b(?:not|no(?= \w)|never|neither|cannot|without|against|reject\w*|refus\w+|declin\w+|\w+n['’]t"
    r"|не|ни|нет(?= \w)|без|нельзя|против|отказ\w+|откаж\w+|откло\w+)\b",
    re.IGNORECASE,
)
_THOUSANDS = re.compile(r"(?<=\d)[ ,\xa0](?=\d{3}\b)")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_SPELLED = re.compile(rf"\b{when.SPELLED}")
_MAY = re.compile(r"\b(?:in|by|of|on|until|from|before|after|\d+) may\b|\bmay \d")
_MEASURES = (
    *when.WEEKDAYS,
    *when.MONTHS,
    *(when.UNITS[unit] for unit in ("hour", "day", "week", "month", "quarter", "year")),
    *("today|сегодня", "tomorrow|завтра", "послезавтра", "seventy|семьдесят", "eighty|восемьдесят"),
    *("ninety|девяносто", "hundred|сто|ста", "двести", "триста", "четыреста", "пятьсот", "шестьсот"),
    *("семьсот", "восемьсот", "девятьсот", r"thousands?|тыс(?:яч\w*)?", r"millions?|млн|миллион\w*"),
    *(r"billions?|млрд|миллиард\w*", r"dollars?|usd|\$|доллар\w*", r"euros?|eur|€|евро", r"pounds?|gbp|£"),
    r"ro?ubles?|₽|руб(?:л\w+)?",
)
# Abbreviations of times that are also common words.
_AMBIGUOUS = frozenset({"d", "h", "w", "ч", "may", "sat", "sun", "wed", "mar", "jan", "среде", "среда"})


def denies(text: str) -> bool:
    return bool(_DENIES.search(text))


def with_plain_figures(text: str) -> str:
    """So that 1,500 meets 1500, and 0,1 meets 0.1."""
    return _FIGURE.sub(lambda figure: figure[0].replace(",", "."), _THOUSANDS.sub("", text))


def figures(text: str) -> set[str]:
    """Those in digits."""
    return set(_FIGURE.findall(with_plain_figures(text)))


def terms(text: str) -> set[str]:
    """Numbers, dates, units of time and currencies, each in one spelling."""
    text = when.folded(text)
    spelled = {str(when.number(one)) for one in _SPELLED.findall(text)}
    return figures(text) | spelled | set(_measures(text))


def without_terms(text: str) -> str:
    return " ".join(word for word in text.split() if not _is_term(word))


@lru_cache(maxsize=10_000)
def _is_term(word: str) -> bool:
    return bool(terms(word))


def _measures(text: str) -> Iterator[str]:
    yield from filter(None, map(_measure, re.findall(r"[^\W\d]+|[$€£₽]", text)))
    if _MAY.search(text):
        yield when.MONTHS[4]


@lru_cache(maxsize=10_000)
def _measure(word: str) -> str:
    return "" if word in _AMBIGUOUS else next((one for one in _MEASURES if re.fullmatch(one, word)), "")
