"""Numbers as labels: how they are read, ordered and continued."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from core.documents.counting import RUSSIAN_ORDINAL_STEMS, in_english, roman
from core.documents.readable import SUPERSCRIPTS

Key = tuple[int, ...]


class Style(Enum):
    ARABIC = auto()
    ROMAN = auto()
    LATIN = auto()
    CYRILLIC = auto()


class Reading(NamedTuple):
    style: Style
    key: Key


CARDINALS = [in_english(value) for value in range(1, 21)]
ORDINALS = [in_english(value, ordinal=True) for value in range(1, 13)]
SPELLED = {word: value for words in (CARDINALS, ORDINALS) for value, word in enumerate(words, 1)} | {
    stem + ending: value
    for value, stem in enumerate(RUSSIAN_ORDINAL_STEMS[:10], 1)
    for ending in (("ий", "ья") if stem == "трет" else ("ый", "ой", "ая"))
}

_LATIN = "abcdefghijklmnopqrstuvwxyz"
_CYRILLIC = "абвгдежзиклмнопрстуфхцчшщэюя"  # lists leave out ё, й, ъ, ы and ь
_LOWERED = str.maketrans(SUPERSCRIPTS, "0123456789")
_SUPERSCRIPT = re.compile(rf"\.?([{SUPERSCRIPTS}]+)|<sup>([-.\d]+)</sup>|\^(\d+)\^?")
_ROMAN = {roman(value): value for value in range(1, 400)}  # D and M are only ever letters
_PIECE = re.compile(r"[0-9]{1,9}|[^\W\d_]+")
_LATIN_INSERTIONS = {"bis": 1, "ter": 2, "quater": 3}


def normalised(label: str) -> str:
    """12¹ is typed 12.1, never 121."""
    label = _SUPERSCRIPT.sub(
        lambda match: "." + (match[1] or match[2] or match[3]).translate(_LOWERED), label
    )
    return label.replace("\\", "").replace("–", "-").replace("‑", "-")


@lru_cache(maxsize=4096)
def readings(label: str) -> tuple[Reading, ...]:
    """Every way to read a label, the likeliest first: "i" is a Roman one and the ninth letter."""
    first, *others = _PIECE.findall(normalised(label).lower()) or [""]
    tail = tuple(value for piece in others for value in _insertion(piece))
    if first.isascii() and first.isdigit():
        return (Reading(Style.ARABIC, (int(first), *tail)),)
    if first in SPELLED:
        return (Reading(Style.ARABIC, (SPELLED[first], *tail)),)
    found = []
    if re.fullmatch(r"A\d+", label):  # inserted before the first
        found.append(Reading(Style.ARABIC, (0, *tail)))
    if value := _ROMAN.get(first.replace("х", "x")):  # Russian typists reach for their own Х
        found.append(Reading(Style.ROMAN, (value, *tail)))
    for style, alphabet in ((Style.LATIN, _LATIN), (Style.CYRILLIC, _CYRILLIC)):
        if len(set(first)) == 1 and first[0] in alphabet:  # after z come aa and bb
            place = alphabet.index(first[0]) + 1 + len(alphabet) * (len(first) - 1)
            found.append(Reading(style, (place, *tail)))
    if first in ("ё", "й"):
        found.append(Reading(Style.CYRILLIC, (_CYRILLIC.index("е" if first == "ё" else "и") + 1, 1)))
    return tuple(reversed(found) if first in ("c", "l", "х") else found)


@lru_cache(maxsize=4096)
def order(label: str) -> Key:
    """A sort key: 12 < 12.1 < 12.1-1 < 12.9 < 12.10, 12 < 12ZA < 12A, IV < IX, а < б."""
    return next((reading.key for reading in readings(label)), ())


def follows(previous: str, label: str) -> bool:
    """Whether `label` can come right after `previous` with nothing missing between them."""
    return any(
        before.style is after.style and succeeds(before.key, after.key)
        for before in readings(previous)
        for after in readings(label)
    )


@lru_cache(maxsize=4096)
def succeeds(previous: Key, key: Key) -> bool:
    shared = 0
    while shared < min(len(previous), len(key)) and previous[shared] == key[shared]:
        shared += 1
    if shared == len(key):
        return False
    if shared == len(previous):
        return is_first(key[shared:])
    before, after = previous[shared], key[shared]
    opens_hundred = before > 100 and after == (before // 100 + 1) * 100 + 1  # SEC. 108, then SEC. 201
    return (after == before + 1 or opens_hundred) and (shared + 1 == len(key) or is_first(key[shared + 1 :]))


def is_first(key: Key) -> bool:
    return all(value in (0, 1, 101) for value in key)


def _insertion(piece: str) -> Key:
    if piece.isdigit():
        return (int(piece),) if piece.isascii() else ()
    if piece in _LATIN_INSERTIONS:
        return (_LATIN_INSERTIONS[piece],)
    places = [_LATIN.find(letter) + 1 or _CYRILLIC.find(letter) + 1 for letter in piece]
    return (0, *places[1:]) if len(piece) > 1 and piece[0] == "z" else tuple(places)
