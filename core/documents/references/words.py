"""The words that citations are made of, in every form that they take."""

import re
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from core.documents.counting import RUSSIAN_ORDINAL_STEMS


class Rank(IntEnum):
    """From the widest unit to the narrowest."""

    ANNEX = 0
    PART = 1
    CHAPTER = 2
    ARTICLE = 3
    SECTION = 4
    PARAGRAPH = 5
    POINT = 6
    SUBPOINT = 7
    UNNUMBERED = 8


class Word(NamedTuple):
    name: str  # as the parser names the word of a head, where a head can have it
    rank: Rank


_MASCULINE = "(?:ами|ам|ах|ов|ом|[аеуы])?"
_FORMS = {
    Word("annex", Rank.ANNEX): r"annex(?:ure)?(?:e?s)?|appendi(?:x|ces)|приложени(?:ями|ям|ях|ем|[еийюя])",
    Word("schedule", Rank.ANNEX): r"schedules?",
    Word("exhibit", Rank.ANNEX): r"exhibits?",
    Word("attachment", Rank.ANNEX): r"attachments?",
    Word("title", Rank.PART): r"titles?",
    Word("part", Rank.PART): r"parts?",
    Word("раздел", Rank.PART): rf"раздел{_MASCULINE}|разд\.",
    Word("подраздел", Rank.CHAPTER): rf"подраздел{_MASCULINE}",
    Word("subpart", Rank.CHAPTER): r"subparts?",
    Word("subchapter", Rank.CHAPTER): r"subchapters?",
    Word("chapter", Rank.CHAPTER): r"chapters?|глав(?:ами|ам|ах|ой|[аеуы])?|гл\.",
    Word("article", Rank.ARTICLE): (
        r"articles?|arts?\.|стат(?:ь(?:ями|ям|ях|[её]й|[еиюя])|ей)|ст\.(?: ?ст\.)?|ст"
    ),
    Word("section", Rank.SECTION): r"sections?|secs?\.",
    Word("§", Rank.SECTION): rf"§§?|параграф{_MASCULINE}",
    Word("clause", Rank.SECTION): r"clauses?",
    Word("rule", Rank.SECTION): r"rules?",
    Word("regulation", Rank.SECTION): r"regulations?",
    Word("paragraph", Rank.PARAGRAPH): r"paragraphs?|paras?\.?|sub-?sections?|sub-?clauses?",
    Word("часть", Rank.PARAGRAPH): r"част(?:ями|ям|ях|ей|ью|[иь])|чч?\.(?: ?ч\.)?",
    Word("пункт", Rank.POINT): rf"пункт{_MASCULINE}|п\.(?! ?п\.)",
    Word("point", Rank.POINT): r"points?",
    Word("подпункт", Rank.SUBPOINT): rf"подпункт{_MASCULINE}|подп\.|п\. ?п\.|пп\.?",
    Word("subparagraph", Rank.SUBPOINT): r"sub-?paragraphs?",
    Word("абзац", Rank.UNNUMBERED): r"абзац(?:ами|ам|ах|ев|ем|[аеуы])?|абз\.",
}  # fmt: skip
_PATTERNS = {word: re.compile(forms) for word, forms in _FORMS.items()}
_ANY = "|".join(_FORMS.values())

# The first two letters of every form: they rule most places out before the forms are tried.
_OPENINGS = "a[nprt]|c[hl]|ex|p[ao]|r[eu]|s[ceu]|ti|§|аб|гл|п[.аопру]|ра|ст|ч[.ач]"

# For lower-cased text: matching without IGNORECASE is several times faster.
WORD = re.compile(rf"(?={_OPENINGS})(?<![^\W_])(?:{_ANY})(?:(?<=[.§])|(?![^\W\d_]))")
# Ends where a WORD begins. Trying only after spaces and marks is the fastest search.
BEFORE_WORD = re.compile(rf"[^a-zа-я0-9](?={WORD.pattern})")

_ENDINGS = {
    "ой": "ьей", "ая": "ья", "ую": "ью", "ый": "ий", "ого": "ьего", "ому": "ьему", "ым": "ьим", "ом": "ьем",
}  # fmt: skip
_ORDINALS = {
    (value, ending): stem + (soft if stem == "трет" else ending)
    for value, stem in enumerate(RUSSIAN_ORDINAL_STEMS, 1)
    for ending, soft in _ENDINGS.items()
} | {(value, "ый"): stem + "ой" for value, stem in ((2, "втор"), (6, "шест"), (7, "седьм"), (8, "восьм"))}
_ORDINAL_FORMS = {spelling: form for form, spelling in reversed(_ORDINALS.items())}


@cache
def word_of(spelling: str) -> Word:
    return next(word for word, pattern in _PATTERNS.items() if pattern.fullmatch(spelling))


def expects_number(before: str) -> bool:
    """Whether the text ends with a word such as "Section", so that what comes next is a label."""
    return any(WORD.fullmatch(last.lstrip('([«“"').lower()) for last in before.split()[-1:])


def ordinal_value(spelling: str) -> int | None:
    """2 for "второй" in any of its cases."""
    form = _ORDINAL_FORMS.get(spelling.replace("ё", "е"))
    return form[0] if form else None


def ordinal_like(spelling: str, value: int) -> str:
    """The ordinal in the case and gender of `spelling`; in figures past the twentieth."""
    return _ORDINALS.get((value, _ORDINAL_FORMS[spelling.replace("ё", "е")][1]), str(value))
