"""Changes a figure by code: "make it 45 days" turns "thirty (30) business days" into its like with 45."""

import re
from dataclasses import dataclass

from core.documents.checking import numerals
from core.documents.counting import in_english
from core.documents.passages import Passage
from core.documents.tree import Kind, Markup, Section
from core.documents.wording import reworded
from core.drafting.gopher.dossier import overlap
from core.drafting.lawyer.facts import stated, values
from core.drafting.lawyer.targeted import Misplaced, edited

# After 1; after 2 to 4, which is also the genitive after 1; after the rest.
_RUSSIAN = {
    "hour": ("час", "часа", "часов"),
    "day": ("день", "дня", "дней"),
    "month": ("месяц", "месяца", "месяцев"),
    "year": ("год", "года", "лет"),
}
_UNITS = {form: unit for unit, forms in _RUSSIAN.items() for form in forms}
_UNITS |= {form: unit for unit in (*_RUSSIAN, "week") for form in (unit, unit + "s")}
_KINDS = {"рабоч": ("ий", "его", "их"), "календарн": ("ый", "ого", "ых"), "банковск": ("ий", "ого", "их")}
_MEASURE = (
    rf"(?:(?P<kind>business|calendar|working|consecutive|(?:{'|'.join(_KINDS)})\w+)\s+)?"
    rf"(?P<unit>{'|'.join(_UNITS)})\b"
)
_PERIOD = re.compile(rf"(?P<number>.+?)(?P<gap>[\s-]+){_MEASURE}", re.IGNORECASE | re.DOTALL)
_TO = (
    r"\b(?:chang|replac|set|extend|increas|reduc|shorten|lengthen|cut|rais|lower|mov|updat|amend|bump)\w*\b.*\b"
    r"(?:to|with)|\bmake\b.*|\b(?:should|must) be"
    # "Увеличь на 5 дней" is by five days, not to five.
    r"|\b(?:замен|помен|измен|исправ)\w+.*\bна|\b(?:увелич|уменьш|сократ|продл|сниз|измен)\w+.*\bдо"
    r"|\b(?:сдела|установ|постав)\w+.*|\bдолж\w+ (?:быть|составлять)"
)
_INSTEAD = re.compile(r",? (?:instead of|rather than|not|вместо|а не) ", re.IGNORECASE)
_MORE = re.compile(
    r"\b(?:and|but|if|unless|except|not|no|n't|by|also|longer|shorter|more|less|least|most|sure|clear|that"
    r"|within|after|before|until|every|течени[еи]|через|после|каждые"
    r"|и|но|а|если|кроме|не|чтобы|что|также|больше|меньше|длиннее|короче)\b|n['’]t|[;:]",
    re.IGNORECASE,
)
_OLD = re.compile(rf"\b(?:from|с) (\d+)\b|\b(\d+)(?: ?\([^()]*\))?[ -]{_MEASURE}", re.IGNORECASE)
_PLACE = re.compile(r"(?:,? (?:in|в|во|please|пожалуйста)\b[^,]{0,30})?[.!?]?", re.IGNORECASE)
_TAKES_GENITIVE = re.compile(
    r"\b(?:течени[еи]|протяжении|истечении|позднее|позже|ранее|раньше|более|менее|свыше|после|до|от|пределах)\s+\Z",
    re.IGNORECASE,
)
_FIGURE = r"[$€£]?\d+(?:[ ,.]\d+)*(?: ?%| \([^()]+\))?"
_WHERE = r"(?:in|в) [^\d,]{0,12}\d[\w.()]*"
_SWAP = re.compile(
    rf"(?:{_WHERE},? )?(?:change|replace|замен\w+|помен\w+)(?: {_WHERE})? (?P<old>{_FIGURE}) (?:to|with|на) "
    rf"(?P<new>{_FIGURE})(?: {_WHERE})?\.?",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.;!?])\s|\n\s*\n")


@dataclass(frozen=True)
class _Wish:
    number: int
    kind: str  # "business"; empty keeps the text's own
    unit: str
    old: int | None


def with_figure(text: str, markup: Markup, instruction: str) -> str | None:
    """A period or, where both are given as in "change 0.1% to 0.5%", any figure."""
    if changed := _with_period(text, markup, instruction):
        return changed
    swap = _SWAP.fullmatch(instruction.strip())
    try:
        return edited(text, markup, swap["old"], swap["new"]) if swap else None
    except Misplaced:
        return None


def _with_period(text: str, markup: Markup, instruction: str) -> str | None:
    """None unless a new period is all that is asked, and it is plain which one it replaces."""
    if not (wish := _wish(instruction)):
        return None
    passage = Passage(Section(0, Kind.ARTICLE, "", "", "", text), markup)
    periods = [found for span in stated(passage.text) if (found := _period(passage.text, *span))]
    fitting = [one for one in periods if wish.old is None or wish.old in values(one["number"])]
    scores = [overlap(instruction, _sentence(one)) for one in fitting]
    if not fitting or scores.count(max(scores)) > 1:
        return None
    old = fitting[scores.index(max(scores))]
    new = _restated(old, wish)
    return reworded(passage, markup, [old.span()], old[0], new) if new else None


def _period(text: str, start: int, end: int) -> re.Match[str] | None:
    """Not "2027 года", nor "1.5 years"."""
    found = _PERIOD.fullmatch(text, start, end)
    return found if found and not re.search(r"\d{4}|\d[.,:]\d", found["number"]) else None


def _wish(instruction: str) -> _Wish | None:
    words, *former = _INSTEAD.split(" ".join(instruction.split()), maxsplit=1)
    *_, span = [(0, 0), *stated(words)]
    new = _period(words, *span)
    if not new or len(words) > 160 or not _PLACE.fullmatch(words, new.end()):
        return None
    before, numbers = words[: new.start()], values(new["number"])
    is_asked = former or re.search(rf"(?:{_TO})\s*\Z", before, re.IGNORECASE)
    if not is_asked or _MORE.search(" ".join([before, *former])) or len(numbers) != 1:
        return None
    named = _OLD.search(before) or re.match(r"(\d+)()", "".join(former))
    number = numbers.pop()
    if number.denominator != 1 or not 0 < number < 1000:
        return None
    old = int(named[1] or named[2]) if named else None
    return _Wish(int(number), new["kind"] or "", _UNITS[new["unit"].lower()], old)


def _sentence(period: re.Match[str]) -> str:
    before, after = period.string[: period.start()], period.string[period.end() :]
    return f"{_SENTENCE_END.split(before)[-1]} {_SENTENCE_END.split(after)[0]}"


def _restated(old: re.Match[str], wish: _Wish) -> str | None:
    is_english, is_same_unit = old["unit"].isascii(), _UNITS[old["unit"].lower()] == wish.unit
    kind = wish.kind or (old["kind"] if is_same_unit else "") or ""
    if (kind and kind.isascii() != is_english) or not (is_english or wish.unit in _RUSSIAN):
        return None
    if is_english:
        is_plural = wish.number != 1 and "-" not in old["gap"]
        measure, spelled = [kind, wish.unit + "s" * is_plural], in_english(wish.number)
    else:
        is_genitive = _is_genitive(old)
        measure = _russian_measure(wish.number, kind, wish.unit, is_genitive)
        spelled = numerals.in_russian(wish.number, "gent" if is_genitive else "nomn")
    if old["unit"][0].isupper():  # a defined term: "Business Days"
        measure = [word.capitalize() for word in measure]

    def number(part: re.Match[str]) -> str:
        if part[0].isdigit():
            return str(wish.number)
        return spelled.capitalize() if part[0][0].isupper() else spelled

    numbers = re.sub(r"\d+|[^\W\d]+(?:[\s-]+[^\W\d]+)*", number, old["number"])
    return numbers + old["gap"] + " ".join(filter(None, measure))


def _is_genitive(period: re.Match[str]) -> bool:
    """A number in words shows its case. Otherwise the word before it does."""
    if words := re.findall(r"[^\W\d]+", period["number"].lower()):
        return any(numerals.lemma(word) != word for word in words)
    return bool(_TAKES_GENITIVE.search(period.string, max(period.start() - 20, 0), period.start()))


def _russian_measure(number: int, kind: str, unit: str, is_genitive: bool) -> list[str]:
    last = 0 if 10 < number % 100 < 15 else number % 10
    if last == 1:
        adjective = noun = int(is_genitive)
    else:
        adjective, noun = 2, 1 if 1 < last < 5 and not is_genitive else 2
    kinds = [stem + endings[adjective] for stem, endings in _KINDS.items() if kind.lower().startswith(stem)]
    return [*kinds, _RUSSIAN[unit][noun]]
