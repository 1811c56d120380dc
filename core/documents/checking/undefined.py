"""Words capitalised as if they were defined terms, with no definition.

The hard part is silence: names of places, bodies, laws and products are capitalised too.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.documents.checking.findings import Finding, Severity
from core.documents.checking.proper_names import is_proper_name
from core.documents.terms import english, russian
from core.documents.terms.glossary import Glossary
from core.documents.terms.names import WORD, Name, folded
from core.documents.terms.passages import Passage, Span
from core.documents.tree import Document
from core.texts import Phrase

_CAPITALISED = r"[A-ZА-ЯЁ][\w]*+(?:-\w++)*+"
_SPACE = r"(?:[ \xa0]++|[ \r]*+\n[ ]*+)"
_RUN = re.compile(rf"{_CAPITALISED}(?:{_SPACE}(?:(?:of|&){_SPACE}(?:the{_SPACE})?)?{_CAPITALISED})*+")
_DETERMINERS = "the a an any each all such no every other its their your our either both those"
_OPENERS = frozenset(f"{_DETERMINERS} this these if in on for upon unless when where neither by".split())
_AFTER_DETERMINER = re.compile(
    rf"(?:\b(?:{'|'.join(_DETERMINERS.split())})|['’]s)\s+(?:[a-z-]{{5,}}\s+)?\Z", re.IGNORECASE
)
_SELF = re.compile(r"\b(?:this|these|настоящ\w+|данн\w+)\s+\Z", re.IGNORECASE)
_AFTER_WORD = re.compile(r"(?:[^\W_]|[,)'’])\s+\(?\Z")
_NAMES_SOMETHING = re.compile(
    r",?\s+(?:\(?\d|№|No\.|[«\"“]|Inc\b|LLC\b|Ltd\b|v\d)|\s*\(\s*(?:the\s+)?[\"“«]|\.\w"
)
_QUOTATION = re.compile(r"«[^«»]{1,400}»|“[^“”]{1,200}”|\"(?=\w)[^\"]{1,400}\"")


@dataclass(frozen=True)
class _Use:
    passage: Passage
    words: tuple[str, ...]
    text: str
    determined: bool  # "the Goods": English names seldom take an article


def undefined_terms(document: Document, glossary: Glossary) -> Iterator[Finding]:
    """One finding for each term, at its first use."""
    if 2 * len(glossary.capitalised) < len(glossary.names):
        return  # its terms are in lower case, as in most laws, so capitals mean something else
    uses: dict[tuple[str, ...], list[_Use]] = {}
    excused = {_key(WORD.findall(document.title))}
    for passage in glossary.passages:
        for use, is_excused in _uses(passage, glossary):
            uses.setdefault(_key(use.words), []).append(use)
            if is_excused:
                excused.add(_key(use.words))
    title = set(_key(WORD.findall(document.title))) if uses else set()
    for key, own in uses.items():
        if key not in excused and not title.issuperset(key) and _looks_defined(own, glossary):
            message = Phrase("check-undefined-term", name=_name(own[0]), count=len(own))
            yield Finding("undefined-term", Severity.WARNING, own[0].passage.section.id, message)


def _uses(passage: Passage, glossary: Glossary) -> Iterator[tuple[_Use, bool]]:
    """Each capitalised run in running text, and whether this use shows that it is no term."""
    text = passage.text
    defined = {
        place
        for one in glossary.mentions[passage]
        if one.words[0][0].isupper() or one.name.text.islower()
        for place in range(one.start, one.end)
    }
    cited: set[int] | None = None
    for run in _RUN.finditer(text, passage.body_start):
        start, end = run.span()
        if text[start - 1 : start].isalnum() or text[start - 1 : start] in ("-", "."):
            continue
        before = text[max(passage.body_start, start - 40) : start]
        if passage.opens_sentence(start) or not _AFTER_WORD.search(before):
            first, _, rest = run[0].partition(" ")
            if first.lower() not in _OPENERS or not rest[:1].isupper():
                continue
            start += len(first) + 1
            before = first + " "
        words = list(WORD.finditer(text, start, end))
        if (
            all(word.start() in defined or not word[0][0].isupper() for word in words)
            or text[start:end].isupper()
        ):
            continue
        if cited is None:
            cited = {place for span in _citations(passage) for place in range(*span)}
        if start in cited or _is_heading(text, start, end) or not passage.is_wording(start, end):
            continue
        use = _Use(
            passage,
            tuple(word[0] for word in words),
            " ".join(text[start:end].split()),
            bool(_AFTER_DETERMINER.search(before)),
        )
        if not is_proper_name(use.words, before, text[end : end + 60]):
            yield use, bool(_SELF.search(before) or _NAMES_SOMETHING.match(text, end))


def _citations(passage: Passage) -> list[Span]:
    """Links, quotations and captions in brackets name other things."""
    captions = re.finditer(r"(?<=[\d)] )\([A-Z][^()]{1,80}\)", passage.text)
    return [
        *passage.inside("[", "<a "),
        *(match.span() for match in (*_QUOTATION.finditer(passage.text), *captions)),
    ]


def _is_heading(text: str, start: int, end: int) -> bool:
    """Whether the run's line, or its sentence, is in title case."""
    before = re.split(r"\n|[.:|] ", text[max(0, start - 100) : start])[-1]
    after = re.split(r"\n|[.:|]", text[end : end + 100])[0]
    return not re.search(
        r"\b(?!with|from|under|about)[a-zа-я]{4,}|\b(?:is|are|may|pay|has)\b", before + " " + after
    )


def _looks_defined(uses: list[_Use], glossary: Glossary) -> bool:
    if russian.CYRILLIC.match(uses[0].text):
        return bool(glossary.capitalised)
    return any(use.determined for use in uses)


def _key(words: "tuple[str, ...] | list[str]") -> tuple[str, ...]:
    return tuple(
        found[0].normal_form if (found := russian.parses(word)) else english.singular(word.lower())
        for word in words
    )


def _name(use: _Use) -> str:
    declined = russian.declension(use.words) if russian.CYRILLIC.match(use.text) else None
    if declined is None:
        return use.text
    forms = iter(declined.forms[russian.Form("nomn", declined.number)])
    return WORD.sub(lambda word: russian.spelled_like(next(forms), word[0]), use.text)
