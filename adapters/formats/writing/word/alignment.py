"""Matches the paragraphs or rows of two versions by their text alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

_ALIKE = 0.4  # the share of words in common below which a rewrite reads better as a new paragraph
_MOST_PAIRS = 250_000  # compared in one stretch; beyond that only those near the diagonal are


class Match(NamedTuple):
    """Items that correspond. One side is empty for an insertion or a deletion."""

    old: range
    new: range


def align(old: Sequence[str], new: Sequence[str]) -> list[Match]:
    """Covers both sequences in order, one item to a side at most."""
    pairs: list[tuple[int, int]] = []
    old_start = new_start = 0
    for block in Indel.opcodes(list(old), list(new)).as_matching_blocks():
        changed = _alike(old[old_start : block.a], new[new_start : block.b])
        pairs += [(old_start + left, new_start + right) for left, right in changed]
        pairs += [(block.a + step, block.b + step) for step in range(block.size)]
        old_start, new_start = block.a + block.size, block.b + block.size
    return list(_covering(pairs, len(old), len(new)))


def with_splits(matches: list[Match], old: Sequence[str], new: Sequence[str]) -> list[Match]:
    """Joins a paragraph to the match beside it when it was only split off from that, or merged into it."""

    def distance(match: Match) -> int:
        before = " ".join(old[match.old.start : match.old.stop]).split()
        return Indel.distance(before, " ".join(new[match.new.start : match.new.stop]).split())

    def belong_together(first: Match, second: Match) -> bool:
        if all(first) == all(second):
            return False
        both, lone = _joined(first, second), second if all(first) else first
        saved = distance(first) + distance(second) - distance(both)
        return saved > 1.6 * distance(lone)  # each word found again saves a deletion and an insertion

    joined: list[Match] = []
    for match in matches:
        while joined and belong_together(joined[-1], match):
            match = _joined(joined.pop(), match)
        joined.append(match)
    return joined


def _joined(first: Match, second: Match) -> Match:
    return Match(range(first.old.start, second.old.stop), range(first.new.start, second.new.stop))


def _covering(pairs: list[tuple[int, int]], old_count: int, new_count: int) -> Iterator[Match]:
    old_start = new_start = 0
    for left, right in [*pairs, (old_count, new_count)]:
        yield from (Match(range(one, one + 1), range(new_start, new_start)) for one in range(old_start, left))
        yield from (Match(range(left, left), range(one, one + 1)) for one in range(new_start, right))
        if left < old_count:
            yield Match(range(left, left + 1), range(right, right + 1))
        old_start, new_start = left + 1, right + 1


def _alike(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The pairs, in order, that have the most in common."""
    if not old or not new:
        return []
    before, after = ([_words(text) for text in texts] for texts in (old, new))
    reach = max(_MOST_PAIRS // len(old), 5)
    scores: dict[tuple[int, int], float] = {}
    for left, words in enumerate(before):
        middle = left * len(new) // len(old)
        for right in range(max(middle - reach, 0), min(middle + reach, len(new))):
            # A line that takes another's place, such as a renamed heading, needs nothing in common.
            is_short_swap = len(old) == len(new) == 1 and max(len(words), len(after[right])) < 8
            if (
                score := Indel.normalized_similarity(words, after[right], score_cutoff=_ALIKE)
                or is_short_swap
            ):
                scores[left, right] = score
    return _best_chain(scores, len(new))


def _words(text: str) -> list[str]:
    return [word.strip(".,;:") for word in text.casefold().split()]


def _best_chain(scores: dict[tuple[int, int], float], width: int) -> list[tuple[int, int]]:
    """The pairs that rise on both sides and score the most in all."""
    start = (-1, -1)
    best = [(0.0, start)] * (width + 1)  # the total and last pair of the best chain left of each column
    previous = {}
    # Right to left within a row, so that no chain uses the row twice.
    for pair in sorted(scores, key=lambda pair: (pair[0], -pair[1])):
        total, previous[pair] = best[pair[1]]
        total += scores[pair]
        for column in range(pair[1] + 1, width + 1):
            if best[column][0] >= total:
                break
            best[column] = total, pair
    chain = [best[width][1]]
    while chain[-1] != start:
        chain.append(previous[chain[-1]])
    return chain[-2::-1]
