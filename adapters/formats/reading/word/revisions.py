"""Tracked changes: the two texts that a file holds, and who made the difference."""

from collections import Counter
from enum import Enum
from itertools import groupby

from adapters.formats.reading.word.package import Element, W

_ADDED = (f"{W}ins", f"{W}moveTo", f"{W}cellIns")
_REMOVED = (f"{W}del", f"{W}moveFrom", f"{W}cellDel")
_REFORMATTED = (f"{W}pPrChange", f"{W}rPrChange")
_MINUTE = len("2027-01-01T12:00")  # Word keeps no seconds


class View(Enum):
    """Its value is the marks of what it leaves out."""

    ACCEPTED = _REMOVED
    REJECTED = _ADDED

    def omits(self, properties: Element | None) -> bool:
        """Whether the paragraph mark, row or cell that has these properties is absent."""
        return properties is not None and any(child.tag in self.value for child in properties)

    def properties(self, owner: Element, kind: str) -> Element | None:
        current = owner.find(W + kind)
        if self is View.ACCEPTED or current is None:
            return current
        change = current.find(f"{W}{kind}Change")
        return current if change is None else change.find(W + kind)


def changes_by_author(stories: list[Element]) -> Counter[str]:
    """Word cuts one change at each new format; such neighbours count once."""
    marks = (mark for story in stories for mark in story.iter(*_ADDED, *_REMOVED, *_REFORMATTED))
    return Counter(author for (author, *_), _ in groupby(marks, _change))


def invert_changes(stories: list[Element], author: str, date: str) -> bool:
    """Swaps the insertions and deletions made then by that author, so that rejecting accepts them.

    False if there are none.
    """
    opposite = {f"{W}ins": f"{W}del", f"{W}del": f"{W}ins"}
    marks = [
        mark
        for story in stories
        for mark in story.iter(*opposite)
        if mark.get(f"{W}author") == author and mark.get(f"{W}date", "?")[:_MINUTE] == date[:_MINUTE]
    ]
    for mark in marks:
        mark.tag = opposite[str(mark.tag)]
    return bool(marks)


def _change(mark: Element) -> tuple[str, object, object]:
    parent = mark.getparent()
    if parent is not None and parent.tag != f"{W}p":
        return mark.get(f"{W}author", ""), mark.tag, next(mark.iterancestors(f"{W}p"), parent)
    before = mark.getprevious()
    while before is not None and before.tag in (mark.tag, f"{W}pPr", f"{W}proofErr", f"{W}bookmarkStart"):
        before = before.getprevious()
    return mark.get(f"{W}author", ""), mark.tag, parent if before is None else before
