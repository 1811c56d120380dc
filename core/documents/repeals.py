"""Recognises what stays of repealed provisions."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from core.documents.numbers import own_label
from core.documents.parsing.labels import order
from core.documents.parsing.markers import REACH, read_marker
from core.documents.readable import inline
from core.documents.tree import Kind, Markup, Section

# A repealed division's heading lists the articles that it had: "§ 3. (Статьи 107 - 112)".
FORMER_ARTICLES = r"\(Стать[яи]\s[-–—0-9.,\sи]{1,60}\)(?=\s*\(?(?:\w+\s)?[Уу]тратил)"

_LONGEST = 600  # characters, with the note that says which act repealed it
_STUB = re.compile(
    r"[(\[]?(?:(?:(?:статья|глава|раздел|часть|пункт|подпункт|параграф|приложение|статьи|части|пункты|подпункты)\s)?"
    r"(?:утратил[аои]?\sсилу|исключен[аоы]?)|repealed|revoked|reserved|(?:intentionally\s)?(?:omitted|deleted)"
    r"|intentionally left blank|not used)(?:\Z|\s?[-–—.;,(\])]|\s(?:by|с|со)\s)",
    re.IGNORECASE,
)
_SEVERAL = re.compile(
    rf"утратили\s+силу|исключены\b|{FORMER_ARTICLES}|\d\s*(?:[-–—]|to)\s*[\d.]++\W+(?:repealed|reserved)",
    re.I,
)


def is_repealed(section: Section) -> bool:
    """Whether nothing is left of it but its number, perhaps its title, and a stub."""
    if section.children:
        return section.kind in (Kind.PART, Kind.CHAPTER) and all(map(is_repealed, section.children))
    if len(section.body) > _LONGEST:
        return False
    words = section.body
    if not words.strip():
        words = section.head[:REACH].strip()
        words = words[found.end :] if (found := read_marker(words.partition("\n")[0])) else words
    return bool(_STUB.match(inline(words, Markup.MARKDOWN).lstrip("*.-–—: ")))


def stands_for_several(section: Section | None) -> bool:
    """One stub for a range, "пункты 3-6 утратили силу", accounts for the numbers missing beside it."""
    return section is not None and bool(_SEVERAL.search(list(section.walk())[-1].source))


def is_in_repealed_range(label: str, series: Sequence[Section]) -> bool:
    """Whether a number that none of the series bears would stand next to a stub for several."""
    place = bisect_left(series, order(label), key=lambda one: order(own_label(one)))
    before, after = series[max(place - 1, 0) : place], series[place : place + 1]
    if not after:  # past the end, only the stub's own words can say how far it reaches
        return any(_names(one, label) for one in before)
    return any(map(stands_for_several, (*before, *after)))


def _names(stub: Section, label: str) -> bool:
    ends = re.findall(r"[-–—,]\s*(\d+(?:\.\d+)*)", stub.source[:40])
    return stands_for_several(stub) and any(order(label) <= order(end) for end in ends)
