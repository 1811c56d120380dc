"""A section's own words: where its label, title and sentences begin, and which words may be changed."""

import re
from functools import cached_property

from core.documents.prose import Prose, Span
from core.documents.tree import Document, Markup, Section

_ADDRESS = re.compile(
    r"(?<![\w.+@-])(?:(?:https?://|www\.|mailto:)[^\s<>]*[\w/]"
    r"|[\w.+-]++@[\w.-]*\w|(?:[\w-]++\.)+(?:com|org|net|gov|io|ru|рф)\b(?:/[^\s<>]*[\w/])?)"
)
_MAY_HOLD_ADDRESS = re.compile(r"[.@:][\w/]{2}")
_LONGEST_ADDRESS = 500  # characters
_SENTENCE_START = re.compile(
    r"(?:\A|[.!?|][\"”»)]?\s|\n\s*\n|[:;]\s*\n|(?:\A|\n)\s*\(?\w{1,3}\)\s)[\s\"“«‘'(•*-]*\Z"
)


def folded(words: str) -> str:
    return words.lower().replace("ё", "е")


class Passage(Prose):
    """A section's head and body, without its children."""

    def __init__(self, section: Section, markup: Markup) -> None:
        super().__init__(section.head + section.body, markup)
        self.section = section
        self.body_start = self.shown(len(section.head))

    def locate(self, words: str, end: int | None = None) -> Span | None:
        """The last place before `end` where the words stand, however they are spaced."""
        text = self.text[:end]
        if words and (start := text.rfind(words)) >= 0:
            return start, start + len(words)
        found = re.search(r"\s+".join(map(re.escape, words.split())), text) if words.strip() else None
        return found.span() if found else None

    @cached_property
    def folded(self) -> str:
        """`text` for searching, position for position: the lower case of İ would be two characters."""
        return folded(self.text.replace("İ", "I"))

    @cached_property
    def title(self) -> Span | None:
        return self.locate(self.section.title, self.body_start)

    @property
    def start(self) -> int:
        """Where the label ends and the wording begins."""
        return self.title[0] if self.title else self.body_start

    def is_wording(self, start: int, end: int) -> bool:
        """Whether the stretch may be changed: not a label, half a heading or part of an address."""
        if start < self.start or start < self.body_start < end:
            return False
        return all(
            last <= start or end <= first or (start <= first and last <= end)
            for first, last in self._addresses_around(start, end)
        )

    def opens_sentence(self, position: int) -> bool:
        floor = self.body_start if position >= self.body_start else self.start
        before = self.text[max(floor, position - 12) : position]
        return bool(_SENTENCE_START.search(before if position - 12 <= floor else "…" + before))

    def _addresses_around(self, start: int, end: int) -> list[Span]:
        floor, ceiling = max(0, start - _LONGEST_ADDRESS), end + _LONGEST_ADDRESS
        first = max(floor, self.text.rfind(" ", floor, start))
        last = space if (space := self.text.find(" ", end, ceiling)) >= 0 else ceiling
        if not _MAY_HOLD_ADDRESS.search(self.text, first, last):
            return []
        return [match.span() for match in _ADDRESS.finditer(self.text, first, last)]


def passages_of(document: Document) -> list[Passage]:
    return [Passage(section, document.markup) for section in document.walk()]
