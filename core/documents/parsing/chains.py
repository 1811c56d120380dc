"""Sorts labelled lines into families, and finds the likeliest run of numbers in each."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from core.documents.parsing.labels import Key, Style, is_first, order, readings, succeeds
from core.documents.parsing.lines import BOLD, CAPITALS, CAPTION, PLAIN, Line
from core.documents.parsing.markers import DIVISIONS, STATUTORY

_NEVER = 1000
_BEST_STEP = 1
_REMEMBERED = 12  # how many open sequences a line may continue, which keeps the search linear


class Family(NamedTuple):
    word: str
    shape: str
    style: Style | None  # None for headings without numbers
    dotted: bool = False
    level: int = PLAIN
    indent: int = 0


def families(lines: list[Line]) -> dict[Family, list[Line]]:
    found = defaultdict(list)
    for line in lines:
        if not line.marker or not line.label or line.word == "annex" or line.wrapped:
            continue
        if line.word:
            dotted = "." in line.label and line.word not in (*STATUTORY, *DIVISIONS)
            found[Family(line.word, "", Style.ARABIC, dotted)].append(line)
            continue
        level = line.level if line.level <= BOLD else CAPTION if line.title else max(line.level, CAPTION)
        indent = (
            0
            if line.alone and line.indent > 8
            else (line.indent + 1) // 4
            if level == PLAIN
            else line.indent // 4
        )
        for style, key in readings(line.label):
            if style is Style.ARABIC or line.label.isupper():
                dotted = len(key) > 1 and "." in line.label
                found[Family("", line.marker.shape, style, dotted, level, indent)].append(line)
    return found


def key_of(line: Line, family: Family) -> Key:
    return _key(line.label, family.style)


@lru_cache(maxsize=4096)
def _key(label: str, style: Style | None) -> Key:
    return next((reading.key for reading in readings(label) if reading.style is style), order(label))


@dataclass(frozen=True, slots=True)
class _Link:
    line: Line
    key: Key
    score: float
    previous: "_Link | None"


def best_chain(family: Family, members: list[Line]) -> list[Line]:
    """The best-scoring subsequence. A prominent line is kept even out of order; a plain one must fit."""
    links: list[_Link] = []
    best: _Link | None = None
    may_be_list = not family.word and family.level > BOLD
    for line in members if family.word or family.dotted else _without_sublists(family, members):
        key = key_of(line, family)
        weight = _weight(line)
        link = _Link(line, key, weight - (0 if is_first(key[-1:]) else 1), None)
        recent = links[-1] if links else None
        continues_list = recent is not None and succeeds(recent.key, key)
        for before in reversed(links):  # the latest wins a tie, and as a rule leaves the others no chance
            if before.score + weight + _BEST_STEP < link.score:
                continue
            if may_be_list and key and before.key and before.key[0] - key[0] > 5:
                continue  # so far back lies another list, whose first items are set differently
            score = before.score + weight + _step(before.key, key)
            if continues_list and before is not recent:
                score -= 0.5 if key > before.key else _NEVER
            if score > link.score or (score == link.score and link.previous is None):
                link = _Link(line, key, score, before)
        links.append(link)
        if len(links) > _REMEMBERED:
            links.remove(min(links[:-2], key=lambda other: other.score))
        if best is None or link.score >= best.score:
            best = link
    chain = []
    while best:
        chain.append(best.line)
        best = best.previous
    return chain[::-1]


def _without_sublists(family: Family, members: list[Line]) -> list[Line]:
    """In "1, 2, 1, 2, 3, 4, 3, 4" a list is set just like the one around it, which then goes on."""
    keys = [key_of(line, family) for line in members]
    nested: set[int] = set()
    for start in range(2, len(keys)):
        if keys[start] != (1,):
            continue
        end = start + 1
        while end < len(keys) and succeeds(keys[end - 1], keys[end]):
            end += 1
        resumes = end + 1 < len(keys) and succeeds(keys[start - 1], keys[end])
        if resumes and end - start < 10 and (keys[end + 1] == (1,) or succeeds(keys[end], keys[end + 1])):
            nested.update(range(start, end))
    return [line for place, line in enumerate(members) if place not in nested]


def _weight(line: Line) -> float:
    if line.level < BOLD or (line.word == "article" and (line.title or line.alone)):
        return 6
    return (
        3.5 if line.level <= CAPITALS or (line.word and line.title) else 2 if line.word or line.title else 1
    )


@lru_cache(maxsize=4096)
def _step(previous: Key, key: Key) -> float:
    if succeeds(previous, key):
        return _BEST_STEP
    if key > previous:
        return -0.5 if key[0] - previous[0] < 10 else -2.5
    if key == previous:
        return -1.5
    return -_NEVER if is_first(key) else -4  # numbering that starts again is another list
