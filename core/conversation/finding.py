"""Whether a conversation holds the words looked for, in any of their forms."""

import re
from collections.abc import Iterable

from core.documents.passages import folded
from core.richtext import excerpt
from core.search.words import stems

LEAD = 3  # words shown before the one that was found
LONGEST_PASSAGE = 80

_FLEETING = re.compile(r"(?<=\w{3})[оей](?=[кц]$)")  # the stemmer leaves задаток and задатка apart


def passage_with(words: str, texts: Iterable[str]) -> str | None:
    """The first place with any of the words, if the texts together have them all."""
    missing, passage = _roots(words), ""
    if not missing:  # only function words or signs, which are looked for as they stand
        return next((excerpt(one, LONGEST_PASSAGE) for one in texts if folded(words) in folded(one)), None)
    for text in texts:
        plain = folded(text)
        # Stemming is slow, and rewrites no more than a stem's last two letters.
        if any(stem[:-2] in plain for stem in missing) and (held := missing & _roots(text)):
            passage = passage or _around(text, held)
            missing -= held
            if not missing:
                return passage
    return None


def _roots(text: str) -> set[str]:
    return {_FLEETING.sub("", stem) for stem in set(stems(text))}


def _around(text: str, wanted: set[str]) -> str:
    tokens = re.findall(r"\S+", text)
    place = next((place for place, token in enumerate(tokens) if wanted & _roots(token)), 0)
    start = max(0, place - LEAD)
    return ("…" if start else "") + excerpt(" ".join(tokens[start:]), LONGEST_PASSAGE)
