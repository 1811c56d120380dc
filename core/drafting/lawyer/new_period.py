"""Reads an instruction that gives a new period and asks for nothing else: "extend the notice to 45 days"."""

import re
from dataclasses import dataclass

from core.drafting.lawyer.facts import stated, values

LONGEST = 160  # characters

# After 1; after 2 to 4, which is also the genitive after 1; after the rest.
RUSSIAN_UNITS = {
    "hour": ("час", "часа", "часов"),
    "day": ("день", "дня", "дней"),
    "month": ("месяц", "месяца", "месяцев"),
    "year": ("год", "года", "лет"),
}
RUSSIAN_KINDS = {
    "рабоч": ("ий", "его", "их"),
    "календарн": ("ый", "ого", "ых"),
    "банковск": ("ий", "ого", "их"),
}
UNITS = {form: unit for unit, forms in RUSSIAN_UNITS.items() for form in forms}
UNITS |= {form: unit for unit in (*RUSSIAN_UNITS, "week") for form in (unit, unit + "s")}
PLACE = r"(?:in|в|во) [^\d,]{0,12}\d[\w.()]*"

_MEASURE = (
    rf"(?:(?P<kind>business|calendar|working|consecutive|(?:{'|'.join(RUSSIAN_KINDS)})\w+)\s+)?"
    rf"(?P<unit>{'|'.join(UNITS)})\b"
)
_PERIOD = re.compile(rf"(?P<number>.+?)(?P<gap>[\s-]+){_MEASURE}", re.IGNORECASE | re.DOTALL)
_ASKS = re.compile(
    r"(?:\b(?:change|replace|set|extend|increase|reduce|shorten|lengthen|cut|raise|lower|move|update|amend|bump)"
    r"\b.*\b(?:to|with)|\bmake\b.*|\b(?:should|must) be"
    # "Увеличь на 5 дней" is by five days, not to five.
    r"|\b(?:замен|помен|измен|исправ)\w+.*\bна|\b(?:увелич|уменьш|сократ|продл|сниз|измен)\w+.*\bдо"
    r"|\b(?:сдела[йт]|установи|постав[ьи])\w{0,3}\b(?!.* (?:до|от) \Z).*|\bдолж\w+ (?:быть|составлять))\s*\Z",
    re.IGNORECASE,
)
_ASKS_MORE = re.compile(
    r"\b(?:and|but|if|unless|except|not|no|by|also|longer|shorter|more|less|least|most|sure|clear|that|add|extra"
    r"|additional|another|further|new|up to|within|after|before|until|every|течени[еи]|через|после|каждые|за"
    r"|добав\w+|дополн\w+|ещ[её]|и|но|а|если|кроме|не|чтобы|что|также|больше|меньше|длиннее|короче)\b|n['’]t|[;:]",
    re.IGNORECASE,
)
_INSTEAD = re.compile(r",? (?:instead of|rather than|not|вместо|а не) ", re.IGNORECASE)
_OLD = re.compile(
    rf"(?:(?:^|\b(?:from|с) )|\b(?=\d+(?: ?\([^()]*\))?[ -](?:\w+ )?(?:{'|'.join(UNITS)})\b))"
    rf"(?P<number>\d{{1,4}})\b(?!\.\d)(?: ?\([^()]*\))?(?:[ -]{_MEASURE})?",
    re.IGNORECASE,
)
_ENDING = re.compile(rf"(?: {PLACE})?(?:,? (?:please|пожалуйста))?[.!?]?", re.IGNORECASE)
_OF_ANY_PERIOD = re.compile(
    rf"\d\S*(?: \([^()]*\))?|\b(?:{_MEASURE}|periods?|deadlines?|time|limit|term|срок\w*"
    r"|article|art|clause|cl|section|s|paragraph|para|стать\w+|ст|(?:под)?пункт\w*|пп?|раздел\w*"
    r"|change|replace|set|extend|increase|reduce|shorten|lengthen|cut|raise|lower|move|update|amend|bump|make"
    r"|should|must|please|kindly|let|just|now|ok|okay|пожалуйста|давай(?:те)?|теперь"
    r"|долж\w+|быть|составлять"
    r"|(?:замен|помен|измен|исправ|увелич|уменьш|сократ|продл|сниз|сдела|установи|постав(?=[ьи]))\w{0,4})\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class NewPeriod:
    number: int
    kind: str  # "business"; empty keeps the text's own
    unit: str
    old: re.Match[str] | None  # its `number`, and perhaps its `unit`
    subject: str  # what is left to say which period is meant: "the payment"

    def replaces(self, period: re.Match[str]) -> bool:
        if not self.old:
            return True
        unit = self.old["unit"] or period["unit"]
        is_alike = UNITS[unit.lower()] == UNITS[period["unit"].lower()]
        return is_alike and int(self.old["number"]) in values(period["number"])


def periods_in(text: str) -> list[re.Match[str]]:
    """Each has a `number`, a `gap`, a `kind` and a `unit`. Not "2027 года", nor "1.5 years"."""
    found = filter(None, (_PERIOD.fullmatch(text, *span) for span in stated(text)))
    return [one for one in found if not re.search(r"\d{4}|\d[.,:]\d|half|quarter", one["number"])]


def new_period(instruction: str) -> NewPeriod | None:
    if len(instruction) > LONGEST:
        return None
    words, *former = _INSTEAD.split(" ".join(instruction.split()), maxsplit=1)
    if not (periods := periods_in(words)) or not _ENDING.fullmatch(words, (new := periods[-1]).end()):
        return None
    before, numbers = words[: new.start()], values(new["number"])
    if not (former or _ASKS.search(before)) or _ASKS_MORE.search(" ".join([before, *former])):
        return None
    if len(numbers) != 1 or (number := numbers.pop()).denominator != 1 or not 0 < number < 1000:
        return None
    old = _OLD.search(former[0] if former else before)
    if former and not old:
        return None
    subject = _OF_ANY_PERIOD.sub(" ", " ".join([before, *former]))
    return NewPeriod(int(number), new["kind"] or "", UNITS[new["unit"].lower()], old, subject)
