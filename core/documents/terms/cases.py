"""Chooses among the cases that a Russian form may be, by the words around it."""

import re
from dataclasses import dataclass
from itertools import dropwhile

from core.documents.passages import folded
from core.documents.prose import Span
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
_VERBS = (*_PREDICATES, "INFN", "GRND", "PRTF")
_POSSESSIVES = ("его", "её", "ее", "их")
_REACH = 120  # characters


@dataclass(frozen=True)
class Choice:
    form: Form
    sure: bool
    modifiers: list[tuple[re.Match[str], Parse]]  # the adjectives just before, which agree with it
    predicate: re.Match[str] | None  # the verb just after, if it is the subject


def choose(text: str, floor: int, span: Span, forms: list[Form], old: Declension, acts: bool) -> Choice:
    """The form of the name at `span`, reading back to `floor`. `acts` says that it names a person or body."""
    start, end = span
    before = list(_TOKEN.finditer(text, max(floor, start - _REACH), start))[::-1]
    before = before[1:] if before and before[0][0] in '«"“' else before
    after = list(_TOKEN.finditer(text, end, end + _REACH))
    after = after[1:] if after and after[0][0] in '»"”' else after
    adjectives = []
    while before:
        if before[0][0].lower() in _POSSESSIVES and len(before) > 1:
            before.pop(0)
        elif agreed := [form for form in forms if _agreeing(before[0][0], form, old)]:
            forms = agreed
            adjectives.append(before.pop(0))
        else:
            break
    predicate = _predicate(after)
    forms = sorted(forms, key=lambda form: form.number != old.number)
    form, sure = _governed(
        [token[0].lower() for token in before], predicate[0] if predicate else "", forms, acts
    )
    agrees = predicate and form.case == "nomn" and parses(predicate[0])[0].tag.number == form.number
    modifiers = [(token, _agreeing(token[0], form, old)) for token in adjectives]
    return Choice(form, sure, modifiers, predicate if agrees else None)


def _agreeing(word: str, form: Form, noun: Declension) -> Parse | None:
    if word.lower().startswith("котор"):
        return None
    for parse in parses(word):
        is_adjective = parse.tag.POS in ADJECTIVES and (
            parse.score > 0.1 or part_of_speech(word) in ADJECTIVES
        )
        if is_adjective and form_of(parse) == form and folded(noun.agreeing(parse, form)) == folded(word):
            return parse
    return None


def _governed(before: list[str], predicate: str, forms: list[Form], acts: bool) -> tuple[Form, bool]:
    """The likeliest form, and whether it is sure. `before` runs backwards from the name."""
    if len(forms) == 1:
        return forms[0], True
    before = list(dropwhile(_is_adverb, before))
    previous = before[0] if before else ""
    subject = _subject(forms, predicate)
    if fitting := _cased(forms, *_CASES_AFTER.get(previous, ())):
        return fitting[0], len(fitting) == 1
    if subject and not previous.isalnum():
        return subject, True
    if shared := _cased(forms, *_partner_cases(before)):
        form, sure = _governed(before[2:], predicate, shared, acts)
        return form, sure and previous != ","
    if part_of_speech(previous) in _VERBS and (found := _after_verb(before, forms, acts)):
        return found
    if part_of_speech(previous) in ("NOUN", "NUMR", "NPRO") or previous.isdigit():
        return _after_noun(before, forms, subject)
    if subject:
        return subject, True
    nominative = _cased(forms, "nomn")
    return (nominative or forms)[0], bool(nominative) and not previous.isalpha()


def _partner_cases(before: list[str]) -> list[str]:
    """The second of a pair, "права и обязанности", is in the case of the first."""
    if len(before) > 1 and before[0] in (*_CONJUNCTIONS, ",") and part_of_speech(before[1]) == "NOUN":
        return [form_of(parse).case for parse in parses(before[1])]
    return []


def _after_verb(before: list[str], forms: list[Form], acts: bool) -> tuple[Form, bool] | None:
    verb = parses(before[0])[0].tag
    if _TAKES_DATIVE.match(before[0]) and (datives := _cased(forms, "datv")):
        return datives[0], True
    inverted = None if _has_subject(before[1:]) else _subject(forms, before[0])
    if verb.transitivity == "tran" and verb.voice != "pssv" and (objects := _cased(forms, "accs")):
        return (inverted if inverted and acts else objects[0]), not inverted
    return (inverted, True) if inverted else None


def _after_noun(before: list[str], forms: list[Form], subject: Form | None) -> tuple[Form, bool]:
    genitives = _cased(forms, "gent")
    if subject and not (genitives and _has_subject(before)):
        return subject, not genitives
    if genitives:
        return genitives[0], True
    if _awaits_object(before) and (objects := _cased(forms, "accs")):
        return objects[0], True
    datives = _cased(forms, "datv")
    return (datives or forms)[0], bool(datives)


def _cased(forms: list[Form], *cases: str) -> list[Form]:
    return [form for form in forms if form.case in cases]


def _subject(forms: list[Form], predicate: str) -> Form | None:
    """The nominative that the word could be the predicate of."""
    if predicate != "вправе" and part_of_speech(predicate) not in _PREDICATES:
        return None
    number = parses(predicate)[0].tag.number
    return next(
        (form for form in _cased(forms, "nomn") if predicate == "вправе" or form.number == number), None
    )


def _is_adverb(word: str) -> bool:
    return (
        word not in _CASES_AFTER
        and word not in (*_CONJUNCTIONS, "вправе")
        and part_of_speech(word) in ("ADVB", "PRCL")
    )


def _predicate(after: list[re.Match[str]]) -> re.Match[str] | None:
    """The verb that comes next, if only adverbs and the like stand between."""
    token = next(dropwhile(lambda token: _is_adverb(token[0]), after), None)
    return token if token and (token[0] == "вправе" or part_of_speech(token[0]) in _PREDICATES) else None


def _clause(words: list[str]) -> list[str]:
    end = next((place for place, word in enumerate(words) if not word[0].isalnum()), len(words))
    return words[:end]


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
