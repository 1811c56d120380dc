"""Decides which lines open the articles: each family of labels offers its best sequence, and one wins."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from core.documents.parsing.labels import Key, Style, follows, is_first, order, readings, succeeds
from core.documents.parsing.lines import BOLD, CAPITALS, CAPTION, PLAIN, Line
from core.documents.parsing.markers import DIVISIONS, STATUTORY

_NEVER = 1000
_REMEMBERED = 12  # how many open sequences a line may continue, which keeps the search linear


class Family(NamedTuple):
    word: str
    shape: str
    style: Style | None  # None for headings without numbers
    dotted: bool = False
    level: int = PLAIN
    indent: int = 0


@dataclass(frozen=True)
class Sequence:
    family: Family
    lines: list[Line]
    candidates: list[Line]

    def coverage(self, end: int) -> float:
        """The share of the text that its units hold, taking the last to be as long as the others."""
        first, count = self.lines[0].start, len(self.lines)
        span = (self.lines[-1].start - first) * count / (count - 1) if count > 1 else (end - first) / 3
        return min(span, end - first) / end


def find_articles(lines: list[Line], title: Line | None) -> list[Line]:
    live = [line for line in lines if not line.inert]
    if not live:
        return []
    end = lines[-1].end
    sequences = [
        Sequence(family, chain, members)
        for family, members in _families(live).items()
        if (chain := _best_chain(family, members)) and _is_plausible(family, chain)
    ]
    sequences = [sequence for sequence in sequences if not _is_subordinate(sequence, sequences)]
    is_named = any(one.family.word in ("article", "section") and len(one.lines) > 2 for one in sequences)
    headings = _headings(live, title, numbered=bool(sequences))
    sequences += [one for one in headings if one.family.level < BOLD or not is_named]
    if not sequences:
        return []
    chosen = max(sequences, key=lambda sequence: _merit(sequence, end))
    while inner := [sequence for sequence in sequences if _runs_through(sequence, chosen, end)]:
        chosen = max(inner, key=lambda sequence: _merit(sequence, end))
    return _completed(chosen, live) if chosen.family.style else chosen.lines


def _families(lines: list[Line]) -> dict[Family, list[Line]]:
    families = defaultdict(list)
    for line in lines:
        if not line.marker or not line.label or line.word == "annex" or line.wrapped:
            continue
        if line.word:
            dotted = "." in line.label and line.word not in (*STATUTORY, *DIVISIONS)
            families[Family(line.word, "", Style.ARABIC, dotted)].append(line)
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
                families[Family("", line.marker.shape, style, dotted, level, indent)].append(line)
    return families


def _key(line: Line, family: Family) -> Key:
    return next((key for style, key in readings(line.label) if style is family.style), order(line.label))


@dataclass(frozen=True, slots=True)
class _Link:
    line: Line
    key: Key
    score: float
    previous: "_Link | None"


def _best_chain(family: Family, members: list[Line]) -> list[Line]:
    """The best-scoring subsequence. A prominent line is kept even out of order; a plain one must fit."""
    links: list[_Link] = []
    best: _Link | None = None
    may_be_list = not family.word and family.level > BOLD
    for line in members if family.word or family.dotted else _without_sublists(family, members):
        key = _key(line, family)
        weight = _weight(line)
        link = _Link(line, key, weight - (0 if is_first(key[-1:]) else 1), None)
        recent = links[-1] if links else None
        continues_list = recent is not None and succeeds(recent.key, key)
        for before in links:
            if may_be_list and key and before.key and before.key[0] - key[0] > 5:
                continue  # so far back lies another list, whose first items are set differently
            score = before.score + weight + _step(before.key, key)
            if continues_list and before is not recent:
                score -= 0.5 if key > before.key else _NEVER
            if score >= link.score:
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
    keys = [_key(line, family) for line in members]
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


def _step(previous: Key, key: Key) -> float:
    if succeeds(previous, key):
        return 1
    if key > previous:
        return -0.5 if key[0] - previous[0] < 10 else -2.5
    if key == previous:
        return -1.5
    return -_NEVER if is_first(key) else -4  # numbering that starts again is another list


def _is_plausible(family: Family, chain: list[Line]) -> bool:
    first = chain[0]
    if family.word or family.level <= BOLD:
        return len(chain) > 1 or first.alone or bool(first.title) or family.word == "article"
    if len(chain) == 1:
        return first.alone and bool(first.title) and first.label == "1" and family.shape == "."
    if len(chain) == 2 and not family.shape:  # such as the house numbers of two addresses
        return follows(first.label, chain[1].label)
    return _regularity(chain) >= 0.5


def _regularity(chain: list[Line]) -> float:
    return (1 + sum(follows(one.label, two.label) for one, two in pairwise(chain))) / len(chain)


def _is_subordinate(sequence: Sequence, others: list[Sequence]) -> bool:
    """Whether its labels repeat the number of the unit around them, as 4.2 does inside Article IV."""
    for outer in others if sequence.family.dotted else ():
        if outer.family.dotted or (outer.family.word in DIVISIONS and sequence.family.word):
            continue
        starts = [line.start for line in outer.lines]
        places = ((bisect_right(starts, line.start) - 1, line) for line in sequence.lines)
        inside = sum(
            place >= 0 and order(outer.lines[place].label) == order(line.label)[:1] for place, line in places
        )
        if 2 * inside > len(sequence.lines):
            return True
    return False


def _headings(lines: list[Line], title: Line | None, numbered: bool) -> list[Sequence]:
    """The highest level of unnumbered headings that has several, and that does more than group the next."""
    below = dict(pairwise(lines))
    with_text = {line for line, following in below.items() if not following.alone or following.marker}
    headings = [
        line
        for line in lines
        if line.alone and line.title and not line.label and line is not title
        if line.level < BOLD or (line.level < PLAIN and line in with_text)
    ]
    grouping = {
        line
        for line in headings
        if line in below and line.level < below[line].level < BOLD and not below[line].label
    }
    counts = Counter(line.level for line in headings)
    levels = {line.level for line in headings if line not in grouping}
    levels = {level for level in levels if counts[level] > 1 or (level < BOLD and not numbered)}
    if not levels:
        return []
    level = min(levels, key=lambda level: (counts[level] == 1, level))
    first = next(line for line in headings if line.level == level)
    # A stray higher heading with text of its own is a unit too.
    members = [
        line
        for line in headings
        if line.start >= first.start
        and (line.level == level or (line.level < level < BOLD and line in with_text))
    ]
    return [Sequence(Family("", "", None, level=level), members, members)]


def _merit(sequence: Sequence, end: int) -> float:
    family = sequence.family
    if family.style is None:
        return sequence.coverage(end) * (
            1.2 if family.level < BOLD else 0.7 if family.level < CAPTION else 0.4
        )
    weight: float
    if family.word:
        weight = 8 if family.word == "article" else 2 if family.word in DIVISIONS else 3
    else:
        weight = 2.5 if family.level <= BOLD else 1.8 if family.level < PLAIN else 1
        weight *= (1 if family.shape in (".", "") else 0.5) * (
            1 if family.style in (Style.ARABIC, Style.ROMAN) else 0.9
        )
    purity = len(sequence.lines) / len(sequence.candidates)
    return weight * sequence.coverage(end) * (1 + purity) / 2 * (1 + _regularity(sequence.lines)) / 2


def _runs_through(inner: Sequence, outer: Sequence, end: int) -> bool:
    """Whether `inner` is numbered continuously across the units of `outer`, which are then chapters."""
    if len(inner.lines) <= len(outer.lines) or inner.family.style is not Style.ARABIC:
        return False
    if outer.family.word in ("article", "section", "§") and inner.family.word not in (
        "article",
        "section",
        "§",
    ):
        return False
    if _is_indented(inner.family, outer.family):
        return False
    if inner.family.word == outer.family.word != "":
        return False
    if inner.family.shape == ")" or (inner.family.shape == "()" and outer.family.style):
        return False
    within = sum(line.start > outer.lines[0].start for line in inner.candidates)
    starts = [line.start for line in outer.lines]
    touched = {bisect_right(starts, line.start) for line in inner.lines} - {0}
    if len(inner.lines) < 0.75 * within:
        return False
    if len(touched) >= max(2, len(outer.lines) / 2):
        return True
    return (outer.family.style is None or len(outer.lines) == 1) and inner.coverage(end) > 0.6


def _is_indented(inner: Family, outer: Family) -> bool:
    """A list nested in a list of its own kind."""
    return not inner.word and not outer.word and inner.style is outer.style and inner.indent > outer.indent


def _completed(sequence: Sequence, lines: list[Line]) -> list[Line]:
    """Adds the units set in another layout than their neighbours, where the numbering asks for them."""
    family, chain = sequence.family, sequence.lines
    taken = set(chain)
    spare = [
        line
        for line in lines
        if line.marker
        and line not in taken
        and line.word == family.word
        and (line.marker.shape == family.shape or (line.title and line.marker.shape in (".", "")))
        and (line.title or not line.wrapped)
    ]
    starts = [line.start for line in spare]
    completed: list[Line] = []
    for following in [*chain, None]:
        begin = bisect_left(starts, completed[-1].start) if completed else 0
        between = spare[begin : bisect_left(starts, following.start) if following else None]
        previous = completed[-1] if completed else None
        completed += _missing(between, previous, following, family) or _misnumbered(
            between, previous, following, family
        )
        if following:
            completed.append(following)
    return completed


def _missing(spare: list[Line], previous: Line | None, following: Line | None, family: Family) -> list[Line]:
    neighbour = previous or following
    assert neighbour
    found: list[Line] = []
    last = _key(previous, family) if previous else (0,)
    inner: Line | None = None
    for line in spare:
        key = _key(line, family)
        if not any(style is family.style for style, _ in readings(line.label)) and not family.word:
            continue
        if len(key) > 1 and not (family.word or family.dotted):
            continue
        in_list = inner is not None and follows(inner.label, line.label) and _layout(inner) == _layout(line)
        fits = key < _key(following, family) if following else not line.wrapped
        aligned = line.indent <= neighbour.indent + 2 or line.level <= CAPITALS
        if fits and aligned and not in_list and succeeds(last, key):
            found.append(line)
            last, inner = key, None
        else:
            inner = line
    return found


def _misnumbered(
    spare: list[Line], previous: Line | None, following: Line | None, family: Family
) -> list[Line]:
    """The one heading in a gap of one, where "22, 25, 24" was typed for "22, 23, 24"."""
    if not (spare and previous and following and previous.title):
        return []
    before, after = _key(previous, family), _key(following, family)
    if not before or after != (*before[:-1], before[-1] + 2):
        return []
    alike = [
        line
        for line in spare
        if line is not previous and line.title and line.alone == previous.alone
        if _layout(line) == _layout(previous) and line.label.count(".") == previous.label.count(".")
    ]
    return alike if len(alike) == 1 and not is_first(_key(alike[0], family)) else []


def _layout(line: Line) -> tuple[int, bool]:
    return line.indent // 2, line.level <= CAPITALS
