"""Changes a figure by code: "make it 45 days" turns "thirty (30) business days" into its like with 45.

In any doubt about which figure is meant, or about the grammar, it leaves the work to the model.
"""

import re

from core.documents.checking import numerals
from core.documents.checking.topics import SENTENCE_END, stems
from core.documents.counting import in_english
from core.documents.passages import Passage
from core.documents.tree import Kind, Markup, Section
from core.documents.wording import places, reworded
from core.drafting.lawyer.facts import values
from core.drafting.lawyer.new_period import (
    PLACE,
    RUSSIAN_KINDS,
    RUSSIAN_UNITS,
    UNITS,
    NewPeriod,
    new_period,
    periods_in,
)

_FIGURE = r"[$€£]?\d+(?:[ ,.]\d+)*(?: ?%| \([^()]+\))?"
_SWAP = re.compile(
    rf"(?:{PLACE},? )?(?:change|replace|замен\w+|помен\w+)(?: {PLACE})? (?P<old>{_FIGURE}) (?:to|with|на) "
    rf"(?P<new>{_FIGURE})(?: {PLACE})?\.?",
    re.IGNORECASE,
)
_ANY_TIME = re.compile(
    r"\b(?:hour|day|week|month|year)s?\b|\b(?:час|дн[еяю]|день|сут[ок]|недел|месяц|год|лет\b)|дневн|месячн",
    re.I,
)
_IN_SERIES = re.compile(r"(?:\b(?:and|or|и|или)|[\d)] (?:to|до)|\w[-–—/]|\d [-–—])\s*\Z", re.IGNORECASE)
_ARTICLE = re.compile(r"\ba(n)? \Z", re.IGNORECASE)
_SIGN = re.compile(r"[$€£%]")
_BRACKETS_AFTER = re.compile(r"[^().;\d]{0,12}\([^()]*\)")
_BRACKETS_BEFORE = re.compile(r"(?:\S+\s+){1,3}\([^()\d]{0,4}\Z")
_TAKES_GENITIVE = re.compile(
    r"\b(?:течени[еи]|протяжении|истечении|позднее|позже|ранее|раньше|более|менее|свыше"
    r"|после|до|от|пределах) \Z",
    re.IGNORECASE,
)
_TAKES_ACCUSATIVE = re.compile(r"(?:\b(?:за|на|через|составля[ею]т)|[—–:]) \Z", re.IGNORECASE)
_AGREES_IN_NUMBER = re.compile(
    r"\b(?!течение)\w+(?:[ыи]х|ые|[нщш]ие) \Z", re.IGNORECASE
)  # "последние 3 года"


def with_figure(text: str, markup: Markup, instruction: str, title: str = "") -> str | None:
    """A period or, where both are given as in "change 0.1% to 0.5%", any figure."""
    wish, swap = new_period(instruction), _SWAP.fullmatch(instruction.strip()[:200])
    if not (wish or swap):
        return None
    passage = Passage(Section(0, Kind.ARTICLE, "", "", "", text), markup)
    if wish and (old := _meant(passage.text, wish, title)) and (new := _restated(old, wish)):
        return reworded(passage, markup, [old.span()], old[0], new)
    if swap and len(spans := places(passage, swap["old"])) == 1:
        new = _swapped(passage.text, spans[0], swap["old"], swap["new"])
        return reworded(passage, markup, spans, swap["old"], new) if new else None
    return None


def _swapped(text: str, span: tuple[int, int], old: str, new: str) -> str | None:
    """The new figure, if nothing around the old one would have to change with it."""
    before, after = text[: span[0]], text[span[1] :]
    if _SIGN.findall(old) != _SIGN.findall(new) or _is_said_twice(before, after):
        return None
    period = next((one for one in periods_in(text) if one.span("number") == span), None)
    if period and new.isdecimal():  # "10 дней", but "21 день"
        wish = NewPeriod(int(new[:4]), "", UNITS[period["unit"].lower()], None, "")
        restated = _restated(period, wish) if 0 < wish.number < 1000 else None
        return new if restated == new + text[span[1] : period.end()] else None
    return new


def _is_said_twice(before: str, after: str) -> bool:
    """As in "ten dollars ($10)", "5% (five percent)" and "12 months (one year)"."""
    beside = _BRACKETS_AFTER.match(after) or _BRACKETS_BEFORE.search(before[-80:])
    return bool(beside and values(beside[0]))


def _meant(text: str, wish: NewPeriod, title: str) -> re.Match[str] | None:
    """Every word of the subject must be borne out, or the instruction may ask for something else."""
    subject = stems(wish.subject)
    fitting = list(filter(wish.replaces, periods_in(text)))
    scores = [len(subject & stems(_sentence(one))) for one in fitting]
    if not fitting or scores.count(max(scores)) > 1:
        return None
    period = fitting[scores.index(max(scores))]
    if wish.old:
        return period if subject <= stems(f"{title} {text}") else None
    # "[____] days" and "двух недель" are rivals too.
    is_alone = len(_ANY_TIME.findall(_sentence(period) if max(scores) else text)) == 1
    return period if is_alone and subject <= stems(f"{title} {_sentence(period)}") else None


def _sentence(period: re.Match[str]) -> str:
    before, after = period.string[: period.start()], period.string[period.end() :]
    return SENTENCE_END.split(before)[-1] + period[0] + SENTENCE_END.split(after)[0]


def _restated(old: re.Match[str], wish: NewPeriod) -> str | None:
    before = re.sub(r"\s+", " ", old.string[max(old.start() - 80, 0) : old.start()])
    is_english, is_same_unit = old["unit"].isascii(), UNITS[old["unit"].lower()] == wish.unit
    kind = wish.kind or (old["kind"] if is_same_unit else "") or ""
    if _is_part(before) or _is_said_twice(before, old.string[old.end() :]):
        return None
    if kind and kind.isascii() != is_english:
        return None
    words = _in_english(old, wish, kind, before) if is_english else _in_russian(old, wish, kind, before)
    if not words:
        return None
    spelled, *measure = words
    is_same_term = is_same_unit and kind.lower() == (old["kind"] or "").lower()
    if old["unit"][0].isupper() and is_same_term:  # a defined one: "Business Days"
        measure = [word.capitalize() for word in measure]

    def number(part: re.Match[str]) -> str:
        if part[0].isdigit():
            return str(wish.number)
        return spelled.capitalize() if part[0][0].isupper() else spelled

    numbers = re.sub(r"\d+|[^\W\d]+(?:[\s-]+[^\W\d]+)*", number, old["number"])
    new = numbers + old["gap"] + " ".join(filter(None, measure))
    return new.upper() if old[0].isupper() else new


def _is_part(before: str) -> bool:
    """Of a range or of a longer number: "5 to 10 days", "three hundred sixty-five days"."""
    return bool(_IN_SERIES.search(before) or values(" ".join(re.findall(r"[^\W\d]+ \Z", before))))


def _in_english(old: re.Match[str], wish: NewPeriod, kind: str, before: str) -> list[str]:
    """The number in words, and the words after it."""
    spelled, article = in_english(wish.number), _ARTICLE.search(before)
    is_singular = not old["unit"].lower().endswith("s")
    is_adjective = "-" in old["gap"] or (is_singular and bool(article or values(old["number"]) != {1}))
    is_plural = wish.number != 1 and not is_adjective  # "a thirty (30) day period"
    if old.string[old.end() : old.end() + 1] in ("'", "’") and is_plural == is_singular:
        return []  # "one month's" and "two months'"
    if article and bool(article[1]) != spelled.startswith("e"):
        return []  # "a 30-day" and "an 8-day"
    return [spelled, kind, wish.unit + "s" * is_plural]


def _in_russian(old: re.Match[str], wish: NewPeriod, kind: str, before: str) -> list[str]:
    """Likewise. The word before the period shows its case, and so does a number in words."""
    spelled = re.findall(r"[^\W\d]+", old["number"].lower())
    is_genitive = bool(_TAKES_GENITIVE.search(before)) or any(numerals.lemma(one) != one for one in spelled)
    if wish.unit not in RUSSIAN_UNITS or not (is_genitive or spelled or _TAKES_ACCUSATIVE.search(before)):
        return []
    last = 0 if 10 < wish.number % 100 < 15 else wish.number % 10
    if last == 1 and _AGREES_IN_NUMBER.search(before):
        return []
    if last == 1:
        adjective = noun = int(is_genitive)
    else:
        adjective, noun = 2, 1 if 1 < last < 5 and not is_genitive else 2
    kinds = [stem + ends[adjective] for stem, ends in RUSSIAN_KINDS.items() if kind.lower().startswith(stem)]
    number = numerals.in_russian(wish.number, "gent" if is_genitive else "nomn")
    return [number, *kinds, RUSSIAN_UNITS[wish.unit][noun]]
