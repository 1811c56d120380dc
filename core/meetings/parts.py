"""Cuts a meeting into parts that fit the window, keeping the cuts of those that are already read."""

import hashlib
import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.meetings.lines import Line
from core.meetings.records import Part
from core.model.window import Window

BEGINNING = -1.0
LEAD = 2  # lines of the part before, so that a proposal and the "Agreed" after it are read together
LARGEST = 4000  # tokens; in a longer part a small model overlooks more
_NUMBERING = 6  # tokens of a line's number


@dataclass(frozen=True)
class Stretch:
    since: float
    until: float
    lines: Sequence[Line]
    lead: Sequence[Line]

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256("\n".join(one.said for one in self.lines).encode(errors="replace")).hexdigest()

    def is_read(self, stored: Sequence[Part]) -> bool:
        here = (self.since, self.until, self.digest)
        return any((one.since, one.until, one.digest) == here and not one.notes.failed for one in stored)


def stretch(lines: Sequence[Line], since: float, until: float) -> Stretch:
    first, last = (bisect_right(lines, time, key=lambda one: one.start) for time in (since, until))
    return Stretch(since, until, lines[first:last], lines[max(first - LEAD, 0) : first])


def plan(lines: Sequence[Line], stored: Sequence[Part], size: int) -> list[Stretch]:
    """A revised caption has only its own part read again. A short last part grows instead."""
    window, room = Window("", size), min(size // 3, LARGEST)  # unlearned, so it cuts alike each time
    cuts = [one.until for one in stored]
    if stored and _cost(stretch(lines, stored[-1].since, stored[-1].until).lines, window) < room // 4:
        cuts.pop()
    planned, since = [], BEGINNING
    for cut in (*cuts, math.inf):
        whole = stretch(lines, since, cut)
        ends = [] if whole.is_read(stored) else list(_ends(whole.lines, window, room))
        for until in [*ends[:-1], cut] if cut < math.inf else ends:
            planned.append(stretch(lines, since, until))
            since = until
    return planned


def _ends(lines: Sequence[Line], window: Window, room: int) -> Iterator[float]:
    used = 0
    for index, line in enumerate(lines):
        cost = _cost([line], window)
        if used and used + cost > room:
            yield lines[index - 1].start
            used = 0
        used += cost
    if lines:
        yield lines[-1].start


def _cost(lines: Sequence[Line], window: Window) -> int:
    return sum(window.count(line.said) + _NUMBERING for line in lines)
