"""Chooses among the cases that a Russian form may be, by the words around it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from core.documents.terms.russian import ADJECTIVES, Declension, Form, Parse, form_of, parses, part_of_speech

_GOVERNED = {
    "gent": "без для до из из-за от у около после кроме вместо против среди вне внутри помимо посредством "
    "путем относительно вследствие ввиду сверх с со",
    "datv": "к ко по согласно благодаря вопреки",
    "accs": "в во на за через про под несмотря включая",
    "ablt": "с со между над перед под за",
    "loct": "о об обо при в во на",
}
_CASES_AFTER = {
    word: {case for case, words in _GOVERNED.items() if word in words.split()}
    for word in " ".join(_GOVERNED.values()).split()
}
_TAKES_DATIVE = re.compile(
    r"(?:переда|предостав|направ|сообщ|уплат|уплач|выпла|оплат|возвра|верн|возме[сщ]|оказ|выда|вруч|принадлеж"
    r"|соответств|противореч|причин|представ|поруч|разреш|известн|необходим)"
)
_TOKEN = re.compile(r"[^\W_]+(?:-[^\W_]+)*|\n\s*\n|\S")
_CONJUNCTIONS = ("и", "или", "либо")
_PREDICATES = ("VERB", "ADJS", "PRTS")
_REACH = 120  # characters


@dataclass(frozen=True)
class Choice:
    form: Form
    sure: bool
    modifiers: list[tuple[re.Match[str], Parse]]  # the adjectives just before, which agree with it


def choose(text: str, floor: int, start: int, end: int, forms: list[Form], old: Declension) -> Choice:
    """The form of `text[start:end]`. The words before it are read back to `floor`."""
    before = list(_TOKEN.finditer(text, max(floor, start - _REACH), start))[::-1]
    before = before[1:] if before and before[0][0] in '«"“' else before
    after = _TOKEN.findall(text, end, end + _REACH)
    adjectives = []
    while before and (agreed := [form for form in forms if _agreeing(before[0][0], form, old)]):
        forms = agreed
        adjectives.append(before.pop(0))
    form, sure = _governed([token[0].lower() for token in before], after, forms, old.number)
    return Choice(form, sure, [(token, _agreeing(token[0], form, old)) for token in adjectives])


def _agreeing(word: str, form: Form, noun: Declension) -> Parse | None:
    if part_of_speech(word) not in ADJECTIVES or word.lower().startswith("котор"):
        return None
    for parse in parses(word):
        if parse.tag.POS in ADJECTIVES and "Fixd" not in parse.tag and form_of(parse) == form:
            if noun.agreeing(parse, form).replace("ё", "е") == word.lower().replace("ё", "е"):
                return parse
    return None


def _governed(before: list[str], after: list[str], forms: list[Form], number: str) -> tuple[Form, bool]:
    """`before` runs backwards from the name."""

    def narrowed(test: Callable[[Form], bool]) -> list[Form]:
        return sorted(filter(test, forms), key=lambda form: form.number != number)

    def cased(*cases: str) -> list[Form]:
        return narrowed(lambda form: form.case in cases)

    while (
        before
        and (before[0] == "не" or part_of_speech(before[0]) == "ADVB")
        and before[0] not in _CASES_AFTER
    ):
        before = before[1:]
    previous = before[0] if before else ""
    kind = part_of_speech(previous)
    subject = narrowed(lambda form: form.case == "nomn" and form.number == _predicate_number(after))
    if len(forms) == 1:
        return forms[0], True
    if fitting := cased(*_CASES_AFTER.get(previous, ())):
        return fitting[0], len(fitting) == 1
    if previous in (*_CONJUNCTIONS, ",") and len(before) > 1:
        if subject and previous == ",":
            return subject[0], True
        if part_of_speech(before[1]) == "NOUN":  # the second of a pair is in the case of the first
            shared = cased(*(form_of(parse).case for parse in parses(before[1])))
            if shared:
                form, sure = _governed(before[2:], after, shared, number)
                return form, sure and previous != ","
    if kind in ("VERB", "INFN", "GRND", "PRTF", "PRTS", "ADJS"):
        verb = parses(previous)[0].tag
        if _TAKES_DATIVE.match(previous) and cased("datv"):
            return cased("datv")[0], True
        if verb.transitivity == "tran" and verb.voice != "pssv" and cased("accs"):
            return cased("accs")[0], kind != "VERB" or not cased("nomn") or _has_subject(before[1:])
        if kind in _PREDICATES and (inverted := [one for one in cased("nomn") if one.number == verb.number]):
            return inverted[0], True
    if kind in ("NOUN", "NUMR") or previous.isdigit():
        if subject and not (cased("gent") and _has_subject(before)):
            return subject[0], not cased("gent")
        if cased("gent"):
            return cased("gent")[0], True
        if cased("accs") and _awaits_object(before):
            return cased("accs")[0], True
        return (cased("datv", "accs") or forms)[0], len(cased("datv", "accs")) == 1
    if subject:
        return subject[0], True
    return (cased("nomn") or narrowed(lambda _: True))[0], bool(cased("nomn")) and not previous.isalpha()


def _clause(words: list[str]) -> list[str]:
    end = next((place for place, word in enumerate(words) if not word[0].isalnum()), len(words))
    return words[:end]


def _predicate_number(after: list[str]) -> str:
    """The number of the verb that comes next, if only adverbs and the like stand between."""
    for word in _clause(after[1:] if after and after[0] in '»"”' else after)[:4]:
        if part_of_speech(word) in _PREDICATES:
            return str(parses(word)[0].tag.number)
        if part_of_speech(word) not in ("ADVB", "PRCL"):
            break
    return ""


def _has_subject(before: list[str]) -> bool:
    words = _clause(before)
    return any(
        parse.tag.POS in ("NOUN", "NPRO") and parse.tag.case == "nomn" and parse.score > 0.05
        for word, earlier in zip(words, [*words[1:], ""], strict=False)
        if earlier not in _CASES_AFTER
        for parse in parses(word)
    ) and not (words and words[-1] in _CASES_AFTER)


def _awaits_object(before: list[str]) -> bool:
    return any(
        parse.tag.POS in ("VERB", "INFN") and parse.tag.transitivity == "tran"
        for word in _clause(before)[:4]
        for parse in parses(word)[:1]
    )
