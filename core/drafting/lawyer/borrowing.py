"""Tells a rewrite of the section from a retelling of the notes about its neighbours."""

import re

from core.documents.checking.topics import stems

_SENTENCES = re.compile(r"(?<=[.;!?])\s+|\n")
FEWEST_WORDS = 4  # a borrowed sentence has at least so many that only the notes have
TOLERATED = 0.25  # of the new text


def retells_notes(new: str, own: str, notes: str) -> bool:
    """`own` is the old text, with whatever was asked for."""
    foreign = stems(notes) - stems(own)

    def is_borrowed(sentence: str) -> bool:
        words = stems(sentence)
        return len(words & foreign) >= max(FEWEST_WORDS, len(words) / 2)

    return sum(map(len, filter(is_borrowed, _SENTENCES.split(new)))) > TOLERATED * len(new)
