"""Writes a number the way its neighbours are written."""

import re

from core.documents.counting import roman
from core.documents.parsing.labels import CARDINALS, ORDINALS, Style, readings
from core.documents.readable import RAISED, SUPERSCRIPTS
from core.documents.references.words import ordinal_like, ordinal_value

_ALPHABETS = {
    style: [letter for letter in letters if any(key[1:] == () for _, key in readings(letter))]
    for style, letters in (
        (Style.LATIN, map(chr, range(ord("a"), ord("z") + 1))),
        (Style.CYRILLIC, map(chr, range(ord("а"), ord("я") + 1))),
    )
}


def counter(value: int, style: Style, like: str) -> str:
    """The value in figures, numerals, letters or words, and in the case of `like`."""
    if style is Style.ROMAN:
        text = roman(value)
    elif style is not Style.ARABIC:
        repeats, place = divmod(value - 1, len(_ALPHABETS[style]))
        text = _ALPHABETS[style][place] * (repeats + 1)
    elif ordinal_value(like.lower()):
        text = ordinal_like(like.lower(), value)
    elif like.isalpha():
        words = ORDINALS if like.lower() in ORDINALS else CARDINALS
        text = words[value - 1] if 0 < value <= len(words) else str(value)
    else:
        text = str(value).zfill(len(like) if like.startswith("0") else 1)
    return text.upper() if like.isupper() else text.capitalize() if like.istitle() else text


def typed_like(written: str, label: str) -> str:
    """The label with the raised figures or the escapes of the one that it replaces."""
    if raised := re.search(rf"<sup>|[{SUPERSCRIPTS}]", written):
        stem, dot, last = label.rpartition(".")
        if dot and raised[0] == "<sup>":
            return f"{stem}<sup>{last}</sup>"
        if dot:
            return stem + "." * (f".{raised[0]}" in written) + last.translate(RAISED)
    return label.replace(".", "\\.") if "\\." in written else label
