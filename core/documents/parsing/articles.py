"""Decides which lines open the articles: each family of labels offers its best sequence, and one wins."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from core.documents.parsing.chains import Family, best_chain, families, key_of
from core.documents.parsing.labels import Style, follows, is_first, order, readings, succeeds
from core.documents.parsing.lines import BOLD, CAPITALS, CAPTION, PLAIN, Line
from core.documents.parsing.markers import DIVISIONS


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
        for family, members in families(live).items()
        if (chain := best_chain(family, members)) and _is_plausible(family, chain)
    ]
    sequences = [sequence for sequence in sequences if not _is_subordinate(sequence, sequences)]
    sequences = [sequence for sequence in sequences if not _is_stray(sequence, sequences)]
    is_named = any(one.family.word in ("article", "section") and len(one.lines) > 2 for one in sequences)
    headings = _headings(live, title, numbered=bool(sequences))
    sequences += [one for one in headings if one.family.level < BOLD or not is_named]
    if not sequences:
        return []
    chosen = max(sequences, key=lambda sequence: _merit(sequence, end))
    while inner := [sequence for sequence in sequences if _runs_through(sequence, chosen, end)]:
        chosen = max(inner, key=lambda sequence: _merit(sequence, end))
    found = _completed(chosen, live) if chosen.family.style else chosen.lines
    if chosen.family.dotted and not chosen.family.word:  # 2.4.1 lies inside 2.4, even with no 2 above them
        labels = {line.label for line in found}
        return [line for line in found if line.label.rpartition(".")[0] not in labels]
    return found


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


def _is_stray(sequence: Sequence, others: list[Sequence]) -> bool:
    """A lone "Article 33" is only cited, if numbered headings come before it or are set larger."""
    lone = sequence.lines[0]
    if len(sequence.lines) > 1 or is_first(order(lone.label)):
        return False
    thirds = (
        other.lines[2] for other in others if len(other.lines) > 2 and other.family.word not in DIVISIONS
    )
    return any(
        third.title and (third.start < lone.start or third.level < BOLD < lone.level) for third in thirds
    )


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
    last = key_of(previous, family) if previous else (0,)
    inner: Line | None = None
    for line in spare:
        key = key_of(line, family)
        if not any(style is family.style for style, _ in readings(line.label)) and not family.word:
            continue
        if len(key) > 1 and not (family.word or family.dotted):
            continue
        in_list = inner is not None and follows(inner.label, line.label) and _layout(inner) == _layout(line)
        fits = key < key_of(following, family) if following else not line.wrapped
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
    before, after = key_of(previous, family), key_of(following, family)
    if not before or after != (*before[:-1], before[-1] + 2):
        return []
    alike = [
        line
        for line in spare
        if line is not previous and line.title and line.alone == previous.alone
        if _layout(line) == _layout(previous) and line.label.count(".") == previous.label.count(".")
    ]
    return alike if len(alike) == 1 and not is_first(key_of(alike[0], family)) else []


def _layout(line: Line) -> tuple[int, bool]:
    return line.indent // 2, line.level <= CAPITALS
