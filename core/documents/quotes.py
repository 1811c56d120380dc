"""Finding the words that a model says it quotes."""

import re

from rapidfuzz.distance import Levenshtein

from core.documents.passages import folded
from core.documents.prose import Span

_WORD = re.compile(r"\w+")
_ELLIPSIS = re.compile(r"\[?(?:…|\.\.\.)\]?")
_SMALL = {"a", "an", "the"}
WORDS_PER_SLIP = 8


def find_quote(text: str, quote: str, *, exact: bool = False) -> Span | None:
    """Where the quotation stands, whatever its case, spacing and punctuation. Show the text's own words.

    Unless it must be exact, it may skip words with an ellipsis and, if long, get an ending or an article
    wrong. It may never get a figure or a whole word wrong: that would be another statement.
    """
    places = list(_WORD.finditer(text))
    words, first, position = [folded(place[0]) for place in places], None, 0
    for piece in [quote] if exact else _ELLIPSIS.split(quote):
        if not (wanted := _WORD.findall(folded(piece))):
            continue
        slips = 0 if exact else len(wanted) // WORDS_PER_SLIP
        if not (found := _find(words, wanted, position, 0) or _find(words, wanted, position, slips)):
            return None
        first, position = found[0] if first is None else first, found[1]
    return None if first is None else (places[first].start(), places[position - 1].end())


def quoted_words(text: str, quote: str) -> str:
    """The text's own words for the quotation, on one line; empty if it is not there."""
    span = find_quote(text, quote)
    return " ".join(text[span[0] : span[1]].split()) if span else ""


def _find(words: list[str], wanted: list[str], since: int, slips: int) -> Span | None:
    for start in range(since, len(words)):
        if words[start] == wanted[0] and (end := _end(words, wanted, start, slips)):
            return start, end
    return None


def _end(words: list[str], wanted: list[str], at: int, slips: int) -> int | None:
    taken = 0
    while taken < len(wanted):
        if at == len(words) or slips < 0:
            return None
        word, other = words[at], wanted[taken]
        slips -= word != other
        if word == other or _alike(word, other):
            at, taken = at + 1, taken + 1
        elif word in _SMALL or other in _SMALL:
            at, taken = at + (word in _SMALL), taken + (other in _SMALL)
        else:
            return None
    return at if slips >= 0 else None


def _alike(word: str, other: str) -> bool:
    return (
        word.isalpha() and len(word) > 4 and word[:4] == other[:4] and Levenshtein.distance(word, other) <= 2
    )
