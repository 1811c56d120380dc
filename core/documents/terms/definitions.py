"""Recognises the ways in which drafters define a term."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from core.documents.parsing.titles import reads_as_sentence
from core.documents.passages import Passage, folded
from core.documents.prose import Span
from core.documents.terms import russian
from core.documents.terms.names import WORD, nominative
from core.documents.tree import Kind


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


_QUOTED = re.compile(
    r"[\"“«„'‘](?<!\w.)"  # one opening set lets the engine skip ahead
    r"(?:(?<!['‘])(?=[\w.])[^\"“”«»„]{1,90}(?<=\S)[\"”»“](?!\w)"
    r"|(?<=['‘])(?=\w)(?:[^'‘’]|['’](?=\w)){1,90}+(?<=\S)['’])"
)
_ARTICLE = re.compile(r"(?:[Tt]he|[Tt]his)\s+(?=\w)")
_ALIAS = r"(?:,?\s*(?:or|and|или|и|,)?\s*\(?(?:or\s+|the\s+)?[\"“«'‘][^\"“”«»]{1,60}?[\"”»'’]\)?){0,4}"
_QUALIFIER = (
    r"(?:\s*\([^()]{1,120}\))?(?:,\s+\w+(?=,))?"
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
_FILLER = (
    r"(?:\s*+,?\s*+(?:также|именуе\w+|по\s+тексту|соответственно|совместно|вместе|по\s+отдельности|как"
    r"|в\s+дальнейшем|далее|в\s+(?:целях\s+)?настоящ\w+\s+(?:Федеральн\w+\s+)?\w+)\b)*+\s*+[-–—:]?\s*+"
)
_CALLED = re.compile(
    r"\b(?:referred\s+to\s+(?:\w+\s+){0,4}?as|hereinafter(?:\s+called)?|hereafter"
    r"|(?:each|collectively|together),)\s+(?:an?\s+|the\s+)?\Z"
    rf"|\b(?:именуе(?:м\w*|тся)|именуются|далее)(?:\s?\([а-я/, -]{{1,12}}\)|_+)?{_FILLER}\Z"
)
_NAMED_AS = re.compile(
    r"\b(?:is|are|be|as|called|constitutes?)\s+(?:an?|the)\s+\Z|\b(?:called|termed|known\s+as)\s+\Z"
)
_IN_BRACKETS = re.compile(
    r"\((?:[^()]{0,120}?(?:,|\b(?:an?|the|this|these|each|collectively|together|as|or|and|your|our|its))\s+)?\Z"
)
_EXAMPLE = re.compile(
    r"\b(?:e\.g|i\.e|example|(?:such|known)\s+as|see|including|like)\b[^()]*\Z", re.IGNORECASE
)
_CLOSES_BRACKET = re.compile(r"\s*(?:[),;]|(?:or|and)\b)")
_JOINED = re.compile(r",?\s*(?:(?:or|and|или|и|а)\s+(?:[^\W\d]+,?\s+){0,4}?)?(?:[-–—]\s)?")
_HEREINAFTER = re.compile(
    rf"(?:\(далее|\bименуем\w*(?:\s?\([а-я/, -]{{1,12}}\))?\s+(?:в\s+дальнейшем|далее)|\bдалее\s+именуем\w*"
    r"|[,;]\s+далее(?=(?:\s+по\s+тексту)?\s+[-–—]\s)|\b(?:вместе|совместно)\s+именуем\w*|\(или\s+по\s+отдельности)"
    rf"{_FILLER}([^\W\d_][^()«»\"“;.]{{0,150}}?)\s*(?=[();.]|,\s+(?:[вс]\s|действ|и\s|заключ))"
)
_UNDERSTOOD = re.compile(
    r"\b[Пп]од\s+([^.;:()]{2,100}?)(?:\s*\([^()]{1,80}\))?,?"
    r"(?:\s+(?:в|для)\s+(?:настоящ|цел|данн|рамках|стать)[^;:]{1,70}?)?(?:\s+также)?"
    r"\s+(?:понима[ею]тся|следует\s+понимать)"
)
_OR = re.compile(r"(?:,|\s+или|\s+и(?=\s+[А-ЯЁ]))\s+(?=(?P<word>(?!котор)\w+))")
_ENTRY = re.compile(
    r"^[^\S\n]*+(?:[-*•|]\s+|\(?\w{1,3}[.)]\s+)?([^\W\d_][^\n.;:|\"“«]{0,110}?)(?:\s*\([^()\n]{1,80}\))?,?"
    r"(\s[-–—]\s|\s?[:|]\s|\s+(?:means|shall\s+mean|означает)\b)(?=[^\n]*\w|(?<=[a-zт]):)",
    re.MULTILINE,
)
_CAPITALISED_LIST = re.compile(r"[А-ЯЁ][^,]+(?:, [А-ЯЁ][^,]+)+")
_GLOSSARY_TITLE = re.compile(
    r"definitions|defined terms|glossary|interpretation|\bтермины\b|\bпонятия\b|\bопределения(?:$|,| и )",
    re.IGNORECASE,
)
_GLOSSARY_LEAD = re.compile(
    r"следующие\s+(?:основные\s+)?(?:понятия|термины|определения)|following\s+(?:meanings|definitions)"
    r"|\|\s*(?:(?:[Dd]efined )?[Tt]erm|Термин|Понятие)\s*\|"
)
_DESCRIPTION = re.compile(r"[a-zа-я]|(?:Means|The|An?|Any) [a-z]")
_MAIN_CLAUSE_END = re.compile(r"[.;(]|\b(?:that|which|who\w*|whe\w+|as|if|котор\w+)\b")
_RULE_OF_READING = re.compile(r"\b(?:include|do|refers?|mean|apply|prevails?|forms? part)\b")
_PRONOUNS = ("котор", "ним", "ней ", "этим")
_COLUMN_HEADS = frozenset({"term", "defined term", "термин", "понятие", "note", "example", "примечание"})
_SENTENCE_END = re.compile(r"[.;](?=\s+[\"“«A-ZА-ЯЁ]|\s*\Z)|\n\s*\n|\|\s*\n")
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
            article = _ARTICLE.match(text, start + 1, end - 1)
            yield _definition(passage, (article.end() if article else start + 1, end - 1), style)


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
            if (
                len(found.name.split()) <= 6
                and "," not in found.name
                and not found.name.startswith(_PRONOUNS)
            ):
                yield replace(found, name=nominative(found.name, "ablt"))


def _alternatives(text: str, span: Span) -> Iterator[Span]:
    """«далее - Общество, Оператор» gives two names; «лицо, подлежащее выдворению» is one."""
    start, end = span
    is_list = "соответственно" in text[max(0, start - 25) : start] or text.count(" ", start, end) < 3
    for joint in _OR.finditer(text, start, end):
        following = joint["word"]
        if following[0].isupper() or (is_list and russian.part_of_speech(following) in ("NOUN", "ADJF")):
            yield start, joint.start()
            start = joint.end()
    yield start, end


def _entries(passage: Passage) -> Iterator[Definition]:
    section, start = passage.section, passage.body_start
    body = passage.text[start:]
    yield from _captioned(passage)
    entries = [
        match for match in _ENTRY.finditer(body) if _is_name(match[1], passage, start + match.start(1))
    ]
    if len(entries) == 1 and section.children and section.kind is not Kind.CLAUSE:
        return  # a note above the list
    for match in entries:
        span = start + match.start(1), start + match.end(1)
        is_list = _CAPITALISED_LIST.fullmatch(match[1])
        for name in _alternatives(passage.text, span) if is_list else [span]:
            yield _definition(passage, name, Style.LISTED)


def _captioned(passage: Passage) -> Iterator[Definition]:
    """A clause whose title is the term: "1.2 Fees: Sums that…", but not "1.3 Headings: They do not…"."""
    section, title = passage.section, passage.title
    if not title or section.kind is not Kind.CLAUSE or _GLOSSARY_TITLE.search(section.title):
        return
    body = passage.text[passage.body_start :].strip()
    opening = _MAIN_CLAUSE_END.split(body[:_LONGEST_MEANING].removeprefix("Means "), maxsplit=1)[0]
    is_rule = reads_as_sentence(opening) or _RULE_OF_READING.search(opening)
    is_restated = any(one[0][1:-1] == section.title for one in _QUOTED.finditer(body))
    is_description = _DESCRIPTION.match(body)
    is_entry = is_description or _DASH.match(passage.text, title[1])
    if body and is_entry and not (is_rule or is_restated):
        yield _definition(passage, title, Style.LISTED)
    elif is_description:
        yield _definition(passage, title, Style.MENTIONED)


def _is_name(name: str, passage: Passage, start: int) -> bool:
    words = WORD.findall(name)
    if folded(name) in _COLUMN_HEADS or _GLOSSARY_TITLE.search(name):
        return False
    if not russian.CYRILLIC.match(name):
        is_sentence = name.startswith(("In ", "For ", "As ", "If ", "The ", "This "))
        return len(words) <= 6 and passage.opens_sentence(start) and not is_sentence
    if len(words) > 12 or any(russian.part_of_speech(word) == "VERB" for word in words):
        return False
    is_noun = russian.declension(tuple(words)) is not None and folded(nominative(name)) == folded(name)
    return is_noun or name.isupper() or (len(words) == 1 and not name[1:].islower())


def _definition(passage: Passage, span: Span, style: Style) -> Definition:
    text = passage.text
    name = " ".join(text[slice(*span)].split()).strip('«»"“”').rstrip(" ,.:;").removesuffix("(s)")
    floor = max(passage.start, span[0] - _LONGEST_MEANING)
    stops = [stop.end() for stop in _SENTENCE_END.finditer(text, floor, span[0] + 1) if stop.end() <= span[0]]
    stop = _SENTENCE_END.search(text, max(span[1], passage.body_start), span[1] + _LONGEST_MEANING)
    sentence = text[stops[-1] if stops else floor : stop.end() if stop else span[1] + _LONGEST_MEANING]
    return Definition(name, passage, span, style, " ".join(sentence.split()).strip("| "), span[0])
