"""Words capitalised as if they were defined terms, with no definition.

The hard part is silence: names of places, bodies, laws and products are capitalised too.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from core.documents.checking.explained import QUOTATION, borrows_terms, explained_names, headings
from core.documents.checking.findings import Finding, Severity
from core.documents.checking.proper_names import is_proper_name
from core.documents.passages import Passage
from core.documents.prose import Span
from core.documents.terms import english, russian
from core.documents.terms.glossary import Glossary
from core.documents.terms.names import WORD, nominative
from core.documents.terms.titles import act_titles
from core.documents.tree import Document
from core.texts import Phrase, language_of

_CAPITALISED = r"[A-ZА-ЯЁ][\w]*+(?:-\w++)*+"
_SPACE = r"(?:[ \xa0]++|[ \r]*+\n[ ]*+)"
_RUN = re.compile(rf"{_CAPITALISED}(?:{_SPACE}(?:(?:of|&){_SPACE}(?:the{_SPACE})?)?{_CAPITALISED})*+")
_DETERMINERS = "the a an any each all such no every other its their either both those"
_OPENERS = frozenset(
    f"{_DETERMINERS} your our this these if in on for upon unless when where neither by".split()
)
_AFTER_DETERMINER = re.compile(
    rf"(?:\b(?:{'|'.join(_DETERMINERS.split())})|['’]s)\s+(?:[a-z-]{{5,}}\s+)?\Z", re.IGNORECASE
)
_SELF = re.compile(r"\b(?:this|these|настоящ\w+|данн\w+)\s+\Z", re.IGNORECASE)
_AFTER_WORD = re.compile(r"(?:[^\W_]|[,)'’])\s+\(?\Z")
_NAMES_SOMETHING = re.compile(
    r",?\s+(?:\(?\d|№|No\.|[«\"“]|Inc\b|LLC\b|Ltd\b|v\d)|\s*\(\s*(?:the\s+)?[\"“«]|\.\w"
)
_CAPTION = re.compile(r"(?<=[\d)] )\([A-Z][^()]{1,80}\)")
_CAPTION_END = re.compile(r"\*\*\s+[A-ZА-Я]")
_LOWER_CASE_WORD = re.compile(r"\b(?!with|from|under|about)[a-zа-я]{4,}|\b(?:is|are|may|pay|has)\b")
_COMMON_NOUN = re.compile(
    r"\w+(?:tion|ment|ity|ance|ence|able|age|ule)|data|date|period|fee|term|price|plan|policy"
)
_NEXT_WORD = re.compile(r"\s+[а-яё]+")
_BREAK = "\u2028"
_OPENS_LINE = re.compile(rf"(?:{_BREAK}|\( ?[xX]? ?\))\s*\Z")  # in a cell, or after a box to tick
_WRAPPED = 30  # characters
_TOO_MANY = 20


@dataclass(frozen=True)
class _Use:
    section: int
    text: str
    own: str  # the words before any defined term that it ends with
    determined: bool  # "the Goods": English names seldom take an article
    excused: bool  # "this Agreement", "Form 10": such a use shows that it is no term


def undefined_terms(document: Document, glossary: Glossary) -> list[Finding]:
    """One finding for each term, at its first use."""
    if 2 * len(glossary.capitalised) < len(glossary.names):
        return []  # its terms are in lower case, as in most laws, so capitals mean something else
    if not glossary.names and language_of(document.source) == "ru":
        return []
    if borrows_terms(glossary.passages):
        return []
    uses: dict[tuple[str, ...], list[_Use]] = {}
    for passage in glossary.passages:
        for use in _uses(passage, glossary):
            uses.setdefault(_key(use.text), []).append(use)
    title = set(_key(document.title))
    explained = set(map(_key, explained_names(glossary.passages)))
    # A section's name may be mentioned in passing; one that is used throughout needs a definition.
    explained |= {key for key in map(_key, headings(glossary.passages)) if len(uses.get(key, ())) < 3}
    ordinary = {word for passage in glossary.passages for word in passage.text.split() if word.islower()}
    found = [
        own
        for key, own in uses.items()
        if key not in explained
        and not title.issuperset(key)
        and not any(use.excused for use in own)
        and (own[0].own == own[0].text or _key(own[0].own) not in uses)
        and _is_common(own, ordinary)
    ]
    if not glossary.names and len(found) > _TOO_MANY:
        return []  # it defines nothing and capitalises its nouns freely
    return [
        Finding(
            "undefined-term",
            Severity.WARNING,
            own[0].section,
            Phrase("check-undefined-term", name=nominative(own[0].text), count=len(own)),
        )
        for own in found
    ]


def _uses(passage: Passage, glossary: Glossary) -> Iterator[_Use]:
    text = _with_breaks(passage)
    runs = list(_runs(passage, text))
    if not runs:
        return
    defined = _covered((mention.start, mention.end) for mention in glossary.mentions(passage))
    cited = _covered(_citations(passage))
    for start, end in runs:
        unknown = [
            word
            for word in WORD.finditer(text, start, end)
            if word[0][0].isupper() and word.start() not in defined
        ]
        if (
            not unknown
            or start in cited
            or _is_heading(text, start, end)
            or _spans_a_caption(passage, start, end)
            or not passage.is_wording(start, end)
        ):
            continue
        before, words = text[max(passage.body_start, start - 40) : start], WORD.findall(text, start, end)
        if is_proper_name(words, before, text[end : end + 60]):
            continue
        own = " ".join(text[start : unknown[-1].end()].split())
        noun = _NEXT_WORD.match(text, end)
        if (
            noun
            and russian.part_of_speech(words[-1]) == "ADJF"
            and russian.part_of_speech(noun[0].strip()) == "NOUN"
        ):
            end = noun.end()  # a Russian term has one capital: "Личный кабинет"
            own = " ".join(text[start:end].split())
        elif noun and russian.part_of_speech(words[-1]) == russian.part_of_speech(noun[0].strip()) == "ADJF":
            continue  # the start of a long name: "Автономная некоммерческая организация"
        yield _Use(
            passage.section.id,
            " ".join(text[start:end].split()),
            own,
            determined=bool(_AFTER_DETERMINER.search(before)),
            excused=bool(_SELF.search(before) or _NAMES_SOMETHING.match(text, end)),
        )


def _with_breaks(passage: Passage) -> str:
    """The text, position for position, but with the line breaks of its cells, which it shows as spaces."""
    breaks = [passage.shown(mark[0]) for mark in passage.marks if passage.source.startswith("<br", mark[0])]
    lines = zip([-1, *breaks], [*breaks, None], strict=True)
    return _BREAK.join(passage.text[above + 1 : end] for above, end in lines)


def _runs(passage: Passage, text: str) -> Iterator[Span]:
    """The runs of capitalised words that do not owe their capital to the start of a sentence."""
    for run in _RUN.finditer(text, passage.body_start):
        start, end = run.span()
        before = text[max(passage.body_start, start - 12) : start]
        if run[0].isupper() or before[-1:].isalnum() or before.endswith(("-", ".")):
            continue
        if "\n" in run[0] and "\n" in text[max(0, start - _WRAPPED) : start]:
            continue  # a short line is a heading, and does not run on
        first, _, rest = run[0].partition(" ")
        if first.lower() in _OPENERS:
            if rest[:1].isupper():
                yield start + len(first) + 1, end
        elif _AFTER_WORD.search(before) and not (passage.opens_sentence(start) or _OPENS_LINE.search(before)):
            yield start, end


def _covered(spans: Iterable[Span]) -> set[int]:
    return {place for span in spans for place in range(*span)}


def _citations(passage: Passage) -> list[Span]:
    """Links, quotations, titles of acts and captions in brackets name other things."""
    matches = (*QUOTATION.finditer(passage.text), *_CAPTION.finditer(passage.text))
    return [*passage.inside("[", "<a "), *act_titles(passage.text), *(match.span() for match in matches)]


def _spans_a_caption(passage: Passage, start: int, end: int) -> bool:
    """Whether the run is in a Markdown heading, or goes on past the end of a caption in bold."""
    written = passage.span(start, end)
    line = passage.source.rfind("\n", 0, written[0]) + 1
    return passage.source.startswith("#", line) or bool(_CAPTION_END.search(passage.source, *written))


def _is_heading(text: str, start: int, end: int) -> bool:
    """Whether the run's line is in title case up to the next stop."""
    before = re.split(rf"[\n|{_BREAK}]", text[max(0, start - 100) : start])[-1]
    after = re.split(rf"[\n.:|{_BREAK}]", text[end : end + 100])[0]
    return not _LOWER_CASE_WORD.search(f"{before} {after}")


def _is_common(uses: list[_Use], ordinary: set[str]) -> bool:
    """Whether it is a common noun. The Russian dictionary has already said so; English needs evidence."""
    words = uses[0].text.lower().split()
    if russian.CYRILLIC.match(words[0]) or any(use.determined for use in uses):
        return True
    head = words[english.head(words)]
    one = english.singular(head)
    return bool(_COMMON_NOUN.fullmatch(one)) or (len(words) > 1 and (one != head or one in ordinary))


def _key(text: str) -> tuple[str, ...]:
    return tuple(
        found[0].normal_form if (found := russian.parses(word)) else english.singular(word.lower())
        for word in WORD.findall(text)
    )
