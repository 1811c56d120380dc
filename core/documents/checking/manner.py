"""The words that a house style asks for, and the length of its sentences."""

import re
from collections.abc import Iterator, Sequence

from core.documents.checking.findings import Finding, Severity, quoted
from core.documents.checking.topics import sentences, uses
from core.documents.passages import Passage
from core.documents.terms.names import WORD, name_of, occurrences
from core.texts import Phrase

_PREFERENCE = re.compile(
    r"(?:(?:use|пиши(?:те)?|писать|используй(?:те)?)\s+)?(.+?)"
    r"(?:,\s*(?:not|never|не)|,?\s+(?:instead of|rather than|а не|вместо))\s+(.+)",
    re.IGNORECASE,
)
_OR = re.compile(r",|\s(?:or|или)\s")
_QUOTES = " \"'“”«»"


def required_words(passages: Sequence[Passage], entries: Sequence[str]) -> Iterator[Finding]:
    for entry in filter(str.strip, entries):
        if preference := _PREFERENCE.fullmatch(entry):
            for other in filter(WORD.search, _OR.split(preference[2])):
                yield from _passed_over(passages, preference[1].strip(_QUOTES), other.strip(_QUOTES))
        elif not any(uses(entry, passages)):
            yield Finding("required-word", Severity.ERROR, None, Phrase("check-required-word", words=entry))


def _passed_over(passages: Sequence[Passage], wanted: str, other: str) -> Iterator[Finding]:
    """With "Business Day, not day", the day of "Business Day" is no fault."""
    for passage in passages:
        right = list(occurrences(name_of(wanted, verbs=True), passage)) if WORD.search(wanted) else []
        for use in occurrences(name_of(other, verbs=True), passage):
            if not any(one.start <= use.start and use.end <= one.end for one in right):
                words = quoted(passage.text, use.start, use.end)
                message = Phrase("check-preferred-word", words=words, wanted=wanted)
                yield Finding("preferred-word", Severity.ERROR, passage.section.id, message)
                break


def long_sentences(passages: Sequence[Passage], limit: int) -> Iterator[Finding]:
    for passage in passages if limit else ():
        for sentence in sentences(passage):
            count = sum(1 for word in sentence.split() if WORD.search(word))
            if count > limit and not sentence.startswith("|"):
                words = quoted(sentence, limit=60)
                message = Phrase("check-long-sentence", words=words, count=count, limit=limit)
                yield Finding("long-sentence", Severity.WARNING, passage.section.id, message)
