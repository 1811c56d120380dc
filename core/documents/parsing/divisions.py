"""Finds the parts and chapters that group the articles, and nests them."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from core.documents.parsing import titles
from core.documents.parsing.labels import order, readings
from core.documents.parsing.lines import BOLD, CAPITALS, PLAIN, Line
from core.documents.parsing.markers import DIVISIONS
from core.documents.parsing.openings import Opening
from core.documents.tree import Kind

_RANKS = {word: rank for rank, word in enumerate(DIVISIONS)}


def find_divisions(lines: list[Line], articles: list[Line], title: Line | None) -> dict[Line, Opening]:
    """Each division's line with its opening. Depths start at 0."""
    found = _established(list(_candidates(lines, articles, title)), articles[0])
    before = dict(zip(lines[1:], lines, strict=False))
    depths: dict[Line, int] = {}
    outer: set[str] = set()
    stack: list[str] = []
    for line in found:
        family = _family(line)
        if family in stack:
            del stack[stack.index(family) :]
        elif family in _RANKS and (below := [other for other in stack if _outranks(family, other)]):
            del stack[stack.index(below[0]) :]
        elif line.label and before.get(line) not in depths:
            stack = [other for other in stack if other in outer or not other.startswith("#")]
        outer.update(stack)
        depths[line] = len(stack)
        stack.append(family)
    return {line: Opening.at(line, _kind(line, outer), depth) for line, depth in depths.items()}


def _kind(line: Line, outer: set[str]) -> Kind:
    """What is called a chapter, or has a bare number, is a chapter even if it is subdivided."""
    is_part = _family(line) in outer and line.word != "chapter" and bool(line.word or not line.label)
    return Kind.PART if is_part else Kind.CHAPTER


def _outranks(family: str, other: str) -> bool:
    """Only these words keep their rank everywhere: a CFR part lies inside a chapter, a UK part around one."""
    return family in ("book", "раздел", "подраздел") and _RANKS[family] < _RANKS.get(other, -1)


def _family(line: Line) -> str:
    if line.word or not line.marker:
        return line.word or f"#{line.level}"
    style = "digits" if line.label[0].isdigit() else "roman" if set(line.label) <= set("IVXХ") else "letters"
    return f"{style}{line.marker.shape}"


def _candidates(lines: list[Line], articles: list[Line], title: Line | None) -> Iterator[tuple[Line, bool]]:
    """Lines that may open a division, each with whether only headings lie between it and an article."""
    units = set(articles)
    first = articles[0]
    following: Line | None = None
    touching = False
    worded = {line.word for line in lines if line.start < first.start and line.alone and not line.inert}
    found = []
    for line in reversed(lines):
        if line in units:
            following, touching = line, True
        elif line.inert or line.wrapped or line is title or not line.alone or line.word == "annex":
            touching = touching and _is_note(line)
        elif line.word in DIVISIONS and line.word != first.word and line.label:
            if following or line.word in worded:
                found.append((line, touching))
        elif following and _stands_above(line, following, touching):
            found.append((line, touching))
        else:
            touching = touching and _is_note(line)
    return reversed(found)


def _is_note(line: Line) -> bool:
    return bool(titles.NOTE.match(line.source.lstrip(" *_>")))


def _stands_above(line: Line, article: Line, touching: bool) -> bool:
    if line.word:
        return touching and line.word != article.word and bool(line.title) and "." not in line.label
    if (
        line.level == PLAIN
        or line.title.startswith("§§")
        or (article.level < BOLD and line.level >= article.level)
    ):
        return False
    if not line.marker:
        return (
            touching
            and line.level <= (CAPITALS if article.level > CAPITALS else BOLD)
            and line.level < article.level
        )
    is_list_item = line.label.islower() or line.marker.shape != "." or len(readings(line.label)[0].key) > 1
    return not is_list_item and (touching or (line.level <= CAPITALS and not line.label[0].isdigit()))


def _established(candidates: list[tuple[Line, bool]], first: Line) -> list[Line]:
    """Drops the title page's "Title 16", and the last item of a list that merely precedes an article."""
    later = Counter(_family(line) for line, _ in candidates if line.start > first.start)
    earlier = {_family(line): line for line, _ in candidates if line.start < first.start}
    kept = []
    for line, touching in candidates:
        family = _family(line)
        if line.start < first.start:
            keep = earlier[family] is line and (
                later[family] > 0 or (touching and bool(line.word and line.label))
            )
        else:
            keep = (
                bool(line.word)
                or line.level < BOLD
                or family in earlier
                or (not line.marker and later[family] > 2)
            )
        if keep:
            kept.append(line)
    bare = [line for line in kept if line.label and not line.word and line.level > BOLD]
    unordered = {
        two
        for one, two in pairwise(bare)
        if _family(one) == _family(two) and order(two.label) < order(one.label) and two.label.isdigit()
    }
    return [line for line in kept if line not in unordered]
