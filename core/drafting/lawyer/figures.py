"""Changes a figure by code: "make it 45 days" turns "thirty (30) business days" into its like with 45.

In any doubt about which figure is meant, or about the grammar, it leaves the work to the model.
"""

import re

from core.documents.checking import numerals
from core.documents.checking.topics import stems
from core.documents.counting import in_english
from core.documents.passages import Passage
from core.documents.tree import Kind, Markup, Section
from core.documents.wording import places, reworded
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
_IN_SERIES = re.compile(r"(?:\b(?:and|or|и|или)|[\d)] (?:to|до)|\w[-–—]|\d [-–—])\s*\Z", re.IGNORECASE)
_TAKES_GENITIVE = re.compile(
    r"\b(?:течени[еи]|протяжении|истечении|позднее|позже|ранее|раньше|более|менее|свыше"
    r"|после|до|от|пределах) \Z",
    re.IGNORECASE,
)
_TAKES_ACCUSATIVE = re.compile(r"(?:\b(?:за|на|через|составля[ею]т)|[—–:]) \Z", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.;!?])\s|\n\s*\n")


def with_figure(text: str, markup: Markup, instruction: str, title: str = "") -> str | None:
    """A period or, where both are given as in "change 0.1% to 0.5%", any figure."""
    wish, swap = new_period(instruction), _SWAP.fullmatch(instruction.strip()[:200])
    if not (wish or swap):
        return None
    passage = Passage(Section(0, Kind.ARTICLE, "", "", "", text), markup)
    if wish and (old := _meant(passage.text, wish, title)) and (new := _restated(old, wish)):
        return reworded(passage, markup, [old.span()], old[0], new)
    if swap and len(spans := places(passage, swap["old"])) == 1:
        [(start, end)] = spans
        is_also_spelled = passage.text[start - 1 : start] == "(" or passage.text[end : end + 2] == " ("
        return None if is_also_spelled else reworded(passage, markup, spans, swap["old"], swap["new"])
    return None


def _meant(text: str, wish: NewPeriod, title: str) -> re.Match[str] | None:
    periods, subject = periods_in(text), stems(wish.subject)
    fitting = list(filter(wish.replaces, periods))
    scores = [len(subject & stems(_sentence(one))) for one in fitting]
    if not fitting or scores.count(max(scores)) > 1:
        return None
    is_only_time = len(_ANY_TIME.findall(text)) == 1  # "[____] days" and "двух недель" are rivals too
    if max(scores) or wish.old or (is_only_time and (not subject or subject & stems(title))):
        return fitting[scores.index(max(scores))]
    return None


def _sentence(period: re.Match[str]) -> str:
    before, after = period.string[: period.start()], period.string[period.end() :]
    return f"{_SENTENCE_END.split(before)[-1]} {_SENTENCE_END.split(after)[0]}"


def _restated(old: re.Match[str], wish: NewPeriod) -> str | None:
    before = re.sub(r"\s+", " ", old.string[max(old.start() - 30, 0) : old.start()])
    is_english = old["unit"].isascii()
    kind = wish.kind or (old["kind"] if UNITS[old["unit"].lower()] == wish.unit else "") or ""
    if _IN_SERIES.search(before) or (kind and kind.isascii() != is_english):
        return None
    if not (words := _in_english(old, wish, kind) if is_english else _in_russian(old, wish, kind, before)):
        return None
    spelled, *measure = words
    if old["unit"][0].isupper():  # a defined term: "Business Days"
        measure = [word.capitalize() for word in measure]

    def number(part: re.Match[str]) -> str:
        if part[0].isdigit():
            return str(wish.number)
        return spelled.capitalize() if part[0][0].isupper() else spelled

    numbers = re.sub(r"\d+|[^\W\d]+(?:[\s-]+[^\W\d]+)*", number, old["number"])
    return numbers + old["gap"] + " ".join(filter(None, measure))


def _in_english(old: re.Match[str], wish: NewPeriod, kind: str) -> list[str]:
    """The number in words, and the words after it."""
    is_plural = wish.number != 1 and "-" not in old["gap"]
    if old.string[old.end() : old.end() + 1] in ("'", "’") and is_plural != old["unit"].endswith("s"):
        return []  # "one month's" and "two months'"
    return [in_english(wish.number), kind, wish.unit + "s" * is_plural]


def _in_russian(old: re.Match[str], wish: NewPeriod, kind: str, before: str) -> list[str]:
    """Likewise. The word before the period shows its case, and so does a number in words."""
    spelled = re.findall(r"[^\W\d]+", old["number"].lower())
    is_genitive = bool(_TAKES_GENITIVE.search(before)) or any(numerals.lemma(one) != one for one in spelled)
    if wish.unit not in RUSSIAN_UNITS or not (is_genitive or spelled or _TAKES_ACCUSATIVE.search(before)):
        return []
    last = 0 if 10 < wish.number % 100 < 15 else wish.number % 10
    if last == 1:
        adjective = noun = int(is_genitive)
    else:
        adjective, noun = 2, 1 if 1 < last < 5 and not is_genitive else 2
    kinds = [stem + ends[adjective] for stem, ends in RUSSIAN_KINDS.items() if kind.lower().startswith(stem)]
    number = numerals.in_russian(wish.number, "gent" if is_genitive else "nomn")
    return [number, *kinds, RUSSIAN_UNITS[wish.unit][noun]]
