"""Sentences that stay in the stored conversation, but that no model is shown again."""

import re
import zlib
from collections.abc import Iterator

WHOLE = "*"
GAP = "[…]"

# A stop ends a sentence unless it follows an initial or a usual abbreviation, or a small letter comes next.
_END = re.compile(r"\n+|[.!?…]+[\"»”)]*\s+(?=[^\sa-zа-яё])|[!?]\s+")
_ABBREVIATED = re.compile(
    r"\b(?:[^\W\d]|mrs?|ms|dr|st|no|art|sec|tel|prof|ст|пп|ул|тел|им|см|гр|ген|оф|кв|пр)\Z", re.IGNORECASE
)


def sentences(text: str) -> list[str]:
    return [one for piece in _pieces(text) if (one := piece.strip())]


def mark_of(sentence: str) -> str:
    """By its words and not its place, since an erasure may rewrite the quote above it."""
    return f"{zlib.crc32(sentence.encode(errors='replace')):x}"


def without(text: str, withheld: str | None) -> str:
    if not withheld:
        return text
    if WHOLE in (marks := withheld.split()):
        return GAP
    kept = []
    for piece in _pieces(text):
        sentence = piece.strip()
        gap = f"> {GAP}" if sentence.startswith("> ") else GAP
        kept.append(piece.replace(sentence, gap) if sentence and mark_of(sentence) in marks else piece)
    return "".join(kept)


def _pieces(text: str) -> Iterator[str]:
    start = 0
    for end in _END.finditer(text):
        is_stop = end[0][0] == "." and "\n" not in end[0]
        if not (is_stop and _ABBREVIATED.search(text, max(start, end.start() - 5), end.start())):
            yield text[start : end.end()]
            start = end.end()
    yield text[start:]
