"""Probabilities: read as people write them, updated exactly, and shown to four places."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from core.organizer.records import Evidence
from core.texts import Refusal

PLACES = 4
# Not a part of a longer number, such as a clause's or a date.
PROBABILITY = (
    r"(?<![\w.−-])(?<!\d,)[−-]?(?:[0-9]{1,9}(?:[.,][0-9]{1,12})?|\.[0-9]{1,12})"
    r"(?: ?(?:%|per ?cent\b|процент(?:а|ов)?\b)|(?![\w/]|[.,][0-9]))"
)


def read_probability(words: str) -> str:
    """As a decimal."""
    figures = re.match(r"[−-]?[0-9.,]+", words)
    assert figures
    value = Decimal(figures[0].replace(",", ".").replace("−", "-")) / (1 if figures[0] == words else 100)
    if not 0 <= value <= 1:
        raise Refusal("probability-range", words=words)
    return f"{abs(value).normalize():f}"


def updated(prior: Fraction, piece: Evidence) -> Fraction | None:
    """None if the evidence could not have been seen."""
    if_true, if_false = prior * Fraction(piece.if_true), (1 - prior) * Fraction(piece.if_false)
    return if_true / (if_true + if_false) if if_true + if_false else None


def course(prior: str, log: Iterable[Evidence]) -> list[Fraction]:
    """The prior, then the probability after each piece. A withdrawn one changes nothing."""
    steps = [Fraction(prior)]
    for piece in log:
        after = None if piece.withdrawn else updated(steps[-1], piece)
        steps.append(steps[-1] if after is None else after)
    return steps


def shown(probability: Fraction) -> str:
    """Only certainty is written as 0 or 1."""
    whole = 10**PLACES
    rounded = int(probability * whole + Fraction(1, 2))
    if 0 < probability < 1 and rounded in (0, whole):
        return f"> {1 - 1 / whole:.{PLACES}f}" if rounded else f"< {1 / whole:.{PLACES}f}"
    return f"{rounded / whole:.{PLACES}f}"
