"""Whether words treat a topic: "Termination" is treated by "may terminate"."""

import re
from collections.abc import Iterable, Iterator

from core.documents.passages import Passage
from core.documents.terms.names import WORD, name_of, occurrences
from core.search.words import stems as stems_in_order

Stems = frozenset[str]

_ALTERNATIVES = re.compile(r"[,;/]|\s(?:and|or|&|и|или)\s")
SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-ZА-ЯЁ\"“«(\[])|\n\s*\n|\n(?=\s*(?:[-*•|]|\(?\w{1,3}\)))")


def stems(text: str) -> Stems:
    return frozenset(stems_in_order(text))


def names_of_topic(topic: str, keywords: Iterable[str]) -> list[Stems]:
    """Either half of "Warranties and indemnities" names the topic, and so does each keyword."""
    return [name for words in (*_ALTERNATIVES.split(topic), *keywords) if (name := stems(words))]


def treats(words: Stems, names: Iterable[Stems]) -> bool:
    return any(name <= words for name in names)


def sentences(passage: Passage) -> list[str]:
    return [one for one in map(str.strip, SENTENCE_END.split(passage.text[passage.body_start :])) if one]


def uses(words: str, passages: Iterable[Passage]) -> Iterator[tuple[Passage, str]]:
    """The first use of the words, in any form, in each passage that has one."""
    name = name_of(words, verbs=True) if WORD.search(words) else None
    for passage in passages:
        if name is None:
            if words in passage.text:
                yield passage, words
        elif use := next(occurrences(name, passage), None):
            yield passage, passage.text[use.start : use.end]
