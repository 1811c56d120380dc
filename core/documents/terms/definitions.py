"""Recognises the ways in which drafters define a term."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from core.documents.terms import russian
from core.documents.terms.names import WORD, folded
from core.documents.terms.passages import Passage, Span


class Style(Enum):
    STATED = auto()  # "X" means…
    LISTED = auto()  # X - …, with no quotes: its capital may only be the line's
    COINED = auto()  # … (the "X")
    MENTIONED = auto()  # "X" includes…, "X" has the meaning given in…: no rival to another definition


@dataclass(frozen=True)
class Definition:
    name: str
    passage: Passage
    span: Span  # of the name
    style: Style
    meaning: str
    group: int  # shared by the names that are given together: ("we" or "us")

    @property
    def is_local(self) -> bool:
        """Whether it holds only "for the purposes of this section"."""
        return bool(_LOCAL.search(self.meaning))


_QUOTED = re.compile(
    r"[\"“«„](?<!\w.)(?=[\w.])([^\"“”«»„]{1,90})(?<=\S)[\"”»“](?!\w)"
    r"|['‘](?<!\w.)(?=\w)((?:[^'‘’]|['’](?=\w)){1,90}+)(?<=\S)['’]"
)
_ALIAS = r"(?:,?\s*(?:or|and|или|и|,)?\s*\(?(?:or\s+|the\s+)?[\"“«'‘][^\"“”«»]{1,60}?[\"”»'’]\)?){0,4}"
_QUALIFIER = (
    r"(?:\s*\([^()]{1,120}\))?"
    r"(?:,?\s+(?:of|for|in|as|when|with|to)\s[^.;:\"“”]{1,90}?)??,?\s+(?:shall\s+|will\s+|also\s+|each\s+){0,2}"
)
_MEANS = re.compile(rf"{_ALIAS}{_QUALIFIER}(?:means?|refers?\s+to|(?:is|are)\s+defined\s+as|означа[ею]т)\b")
_ELABORATES = re.compile(
    rf"{_ALIAS}{_QUALIFIER}(?:includes?|(?:has|have)\s+(?:the|its|their)\s+(?:\w+\s+)?meanings?"
    r"|(?:is|are)\s+(?:as\s+)?defined|име[ею]т\s+значени\w|включа[ею]т)\b"
)
_IS = re.compile(rf"{_ALIAS}{_QUALIFIER}(?:is|are|represents?|consists?\s+of)\s")
_DASH = re.compile(rf"{_ALIAS}\s*(?:[-–—]\s|[:|–—])")
_LEAD_IN = re.compile(r"(?:\A|[.:;,|\n])\s*(?:[-*•]\s+)?(?:(?:an?|the|the\s+terms?)\s+)?\Z", re.IGNORECASE)
_CALLED = re.compile(
    r"\b(?:referred\s+to\s+(?:\w+\s+){0,4}?as|hereinafter(?:\s+called)?|hereafter|(?:each|collectively|together),)"
    r"\s+(?:an?\s+|the\s+)?\Z|(?:\bименуем\w*|\bдалее)[^.;«\"“]{0,45}\Z"
)
_NAMED_AS = re.compile(r"\b(?:is|are|be|as|called|constitutes?)\s+(?:an?|the)\s+\Z")
_IN_BRACKETS = re.compile(
    r"\((?:[^()]{0,120}?(?:,|\b(?:an?|the|this|these|each|collectively|together|as|or|and|your|our|its))\s+)?\Z"
)
_EXAMPLE = re.compile(r"\b(?:e\.g|i\.e|example|such\s+as|see|including|like)\b[^()]*\Z", re.IGNORECASE)
_CLOSES_BRACKET = re.compile(r"\s*(?:[),;]|(?:or|and)\b)")
_JOINED = re.compile(r",?\s*(?:(?:or|and|или|и|а)\s+(?:[^\W\d]+,?\s+){0,4}?)?(?:[-–—]\s)?")
_HEREINAFTER = re.compile(
    r"(?:\(далее|\bименуем\w*\s+(?:в\s+дальнейшем|далее)|\bдалее\s+именуем\w*)"
    r"(?:\s*,?\s*(?:также|именуе\w+|по\s+тексту|соответственно|совместно|вместе|в\s+настоящ\w+\s+\w+(?:\s+законе)?))*+"
    r"\s*[-–—:]?\s*+([^\W\d_][^()«»\"“;.]{0,150}?)\s*(?=[();.]|,\s+(?:в\s+лице|с\s|действ|и\s|заключ))"
)
_UNDERSTOOD = re.compile(
    r"\b[Пп]од\s+([^.;:()]{2,100}?)(?:\s*\([^()]{1,80}\))?,?"
    r"(?:\s+(?:в|для)\s+(?:настоящ|цел|данн|рамках)[^.;]{1,70}?)?\s+(?:понима[ею]тся|следует\s+понимать)"
)
_ENTRY = re.compile(
    r"^[^\S\n]*+(?:[-*•|]\s+|\(?\w{1,3}[.)]\s+)?([^\W\d_][^\n.;:|\"“«]{0,110}?)(?:\s*\([^()\n]{1,80}\))?,?"
    r"(\s[-–—]\s|\s?[:|]\s|\s+(?:means|shall\s+mean|означает)\b)(?=[^\n]*\w|\s*\Z)",
    re.MULTILINE,
)
_GLOSSARY_TITLE = re.compile(
    r"definitions|defined terms|glossary|interpretation|\bтермины\b|\bпонятия\b|\bопределения(?:$|,| и )",
    re.IGNORECASE,
)
_GLOSSARY_LEAD = re.compile(
    r"следующие\s+(?:основные\s+)?(?:понятия|термины|определения)|following\s+(?:meanings|definitions)"
    r"|\|\s*(?:(?:[Dd]efined )?[Tt]erm|Термин|Понятие)\s*\|"
)
_COLUMN_HEADS = frozenset({"term", "defined term", "термин", "понятие", "note", "example", "примечание"})
_SENTENCE_END = re.compile(r"[.;](?=\s+[\"“«A-ZА-ЯЁ]|\s*\Z)|\n\s*\n|\|\s*\n")
_LOCAL = re.compile(
    r"\b(?:in|of)\s+this\s+(?:section|article|clause|paragraph|chapter|definition)"
    r"|\b(?:в|целей|целях)\s+настоящ\w+\s+(?:стать|пункт|глав|раздел)",
    re.IGNORECASE,
)
_LONGEST_MEANING = 600  # characters


def opens_glossary(passage: Passage) -> bool:
    """Whether plain entries, "name - meaning", in this section and its clauses are definitions."""
    title = passage.section.title
    return bool(_GLOSSARY_TITLE.search(title) and len(title) < 120) or (
        any(cue in passage.text for cue in ("следующие", "following", "|"))
        and bool(_GLOSSARY_LEAD.search(passage.text))
    )


def definitions(passage: Passage, in_glossary: bool) -> list[Definition]:
    found: list[Definition] = []
    candidates = [*_quoted(passage, in_glossary), *_emphasised(passage, in_glossary), *_russian(passage)]
    if in_glossary:
        candidates += _entries(passage)
    for definition in sorted(candidates, key=lambda one: one.span[0]):
        if not WORD.search(definition.name) or (found and definition.span[0] < found[-1].span[1]):
            continue
        if found and _JOINED.fullmatch(
            passage.text[found[-1].span[1] : definition.span[0]].strip("\"“”«»'‘’")
        ):
            definition = replace(definition, group=found[-1].group)
        found.append(definition)
    return found


def _quoted(passage: Passage, in_glossary: bool) -> Iterator[Definition]:
    text = passage.text
    previous: tuple[int, Style] | None = None
    for match in _QUOTED.finditer(text, passage.start):
        start, end = match.span()
        before = text[max(passage.start, start - 140) : start]
        if start >= passage.body_start > start - 140:
            before = text[passage.body_start : start]
        style = _style(text, end, before, in_glossary, match[0][1].isupper())
        if (
            not style
            and previous
            and previous[1] is Style.COINED
            and _JOINED.fullmatch(text, previous[0], start)
        ):
            style = Style.COINED
        if style and len(match[0].split()) <= 8:
            previous = end, style
            yield _definition(passage, (start + 1, end - 1), style)


def _style(text: str, end: int, before: str, in_glossary: bool, capitalised: bool) -> Style | None:
    if _MEANS.match(text, end):
        return Style.STATED
    if _CALLED.search(before):
        return Style.COINED
    if _IN_BRACKETS.search(before) and _CLOSES_BRACKET.match(text, end) and not _EXAMPLE.search(before):
        return Style.COINED
    if _ELABORATES.match(text, end):
        return Style.MENTIONED
    if _LEAD_IN.search(before):
        if _DASH.match(text, end) and (in_glossary or not before.strip()):
            return Style.STATED
        if _IS.match(text, end):
            return Style.MENTIONED
    if capitalised and (_NAMED_AS.search(before) or (in_glossary and _LEAD_IN.search(before))):
        return Style.MENTIONED
    return None


def _emphasised(passage: Passage, in_glossary: bool) -> Iterator[Definition]:
    text = passage.text
    for start, end in passage.inside("*", "_", "+", "<b>", "<strong", "<i>", "<em", "<u>"):
        if start < passage.start or not text[start : start + 1].isalpha() or text.count(" ", start, end) > 12:
            continue
        if _MEANS.match(text, end) and not _QUOTED.search(text, start, end):
            style = Style.LISTED
        elif _ELABORATES.match(text, end) and (in_glossary or start == passage.body_start):
            style = Style.MENTIONED
        elif text.endswith(("(the ", "(a ", "(an "), 0, start) and text.startswith(")", end):
            style = Style.COINED
        else:
            continue
        # "Disclose or disclosure" is two names; "Website or online service directed to children" is one.
        if both := re.fullmatch(r"(\w{4})\w*( or )\1\w*", text[start:end], re.IGNORECASE):
            yield _definition(passage, (start, start + both.start(2)), style)
            start += both.end(2)
        yield _definition(passage, (start, end), style)


def _russian(passage: Passage) -> Iterator[Definition]:
    text = passage.text
    if "алее" in text or "именуем" in text:
        for match in _HEREINAFTER.finditer(text, passage.start):
            for span in _alternatives(text, match.span(1)):
                yield _definition(passage, span, Style.COINED)
    if "понима" in text:
        for match in _UNDERSTOOD.finditer(text, passage.start):
            found = _definition(passage, match.span(1), Style.STATED)
            if len(found.name.split()) <= 6 and "," not in found.name:
                yield replace(found, name=_nominative(found.name))


def _alternatives(text: str, span: Span) -> Iterator[Span]:
    """«далее - Общество, Оператор» gives two names; a comma before a participle is within one."""
    start, end = span
    for comma in re.finditer(r",\s+|\s+или\s+(?=[А-ЯЁ])", text[start:end]):
        words = tuple(WORD.findall(text, span[0] + comma.end(), end))
        if (
            words
            and russian.part_of_speech(words[0]) in ("NOUN", "ADJF")
            and not words[0].startswith("котор")
        ):
            yield start, span[0] + comma.start()
            start = span[0] + comma.end()
    yield start, end


def _nominative(name: str) -> str:
    words = tuple(WORD.findall(name))
    declined = russian.declension(words, "ablt")
    if not declined:
        return name
    forms = iter(declined.forms[russian.Form("nomn", declined.number)])
    return WORD.sub(lambda word: russian.spelled_like(next(forms), word[0]), name)


def _entries(passage: Passage) -> Iterator[Definition]:
    body = passage.text[passage.body_start :]
    if passage.title and passage.section.kind.value == "clause" and not passage.section.children:
        if not _GLOSSARY_TITLE.search(passage.section.title) and re.match(
            r"means|[a-zа-я]|(?:The|An?|Any) [a-z]", body
        ):
            yield _definition(passage, passage.title, Style.MENTIONED)
    for match in _ENTRY.finditer(body):
        name = match[1]
        words = WORD.findall(name)
        start = passage.body_start + match.start(1)
        is_russian = bool(russian.CYRILLIC.match(name))
        if (
            len(words) > (12 if is_russian else 6)
            or folded(name) in _COLUMN_HEADS
            or _GLOSSARY_TITLE.search(name)
        ):
            continue
        if is_russian:
            declined = russian.declension(tuple(words))
            is_name = name.isupper() or bool(declined and _is_nominative(words, declined))
            is_name = is_name and not any(russian.part_of_speech(word) == "VERB" for word in words)
        else:
            is_name = passage.opens_sentence(start) and not re.match(r"(?:In|For|As|If|The|This) ", name)
        if is_name:
            yield _definition(passage, (start, passage.body_start + match.end(1)), Style.LISTED)


def _is_nominative(words: list[str], declined: russian.Declension) -> bool:
    return folded(declined.forms[russian.Form("nomn", declined.number)][0]) == folded(words[0])


def _definition(passage: Passage, span: Span, style: Style) -> Definition:
    text = passage.text
    name = " ".join(text[slice(*span)].split()).strip('«»"“”').rstrip(" ,.:;").removesuffix("(s)")
    floor = max(passage.start, span[0] - _LONGEST_MEANING)
    stops = [stop.end() for stop in _SENTENCE_END.finditer(text, floor, span[0] + 1) if stop.end() <= span[0]]
    stop = _SENTENCE_END.search(text, span[1], span[1] + _LONGEST_MEANING)
    sentence = text[stops[-1] if stops else floor : stop.end() if stop else span[1] + _LONGEST_MEANING]
    return Definition(name, passage, span, style, " ".join(sentence.split()).strip("| "), span[0])
