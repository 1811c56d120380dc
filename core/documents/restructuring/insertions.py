"""The number of a provision added to a text in force, where no other number may change."""

from collections.abc import Iterator
from dataclasses import replace

from core.documents.parsing.labels import Style, order
from core.documents.parsing.markers import STATUTORY
from core.documents.restructuring.heads import marker
from core.documents.restructuring.series import Member, Numbering, Series, next_suffix
from core.documents.tree import Kind, Section
from core.texts import Refusal


def inserted_label(numbering: Numbering, anchor: Section, before: bool, russian: bool) -> str:
    """A gap is not filled: its number may have belonged to something repealed."""
    series = numbering.of[anchor.id]
    place = series.place(anchor.id) + (not before)
    first = _first_suffix(numbering, series, anchor, russian)
    if place == len(series.members):
        last = series.members[-1]
        candidates = [
            series.label(replace(last, value=max(one.value for one in series.members) + 1, suffix="")),
            *(series.label(replace(last, suffix=suffix)) for suffix in _suffixes(last.suffix, first)),
        ]
    elif place:
        previous, following = series.members[place - 1 : place + 1]
        limit = _key(following.suffix) if previous.value == following.value and following.suffix else None
        suffixes = (one for one in _suffixes(previous.suffix, first) if not limit or _key(one) < limit)
        candidates = [series.label(replace(previous, suffix=suffix)) for suffix in suffixes]
    else:
        candidates = list(_before_first(series, series.members[0], first))
    taken = {series.label(member) for member in series.members}
    if series.members[0].prefix:
        taken |= {section.number for section in numbering.sections.values()}
    label = next((label for label in candidates if label not in taken), None)
    if label is None:
        raise Refusal("structure-no-number")
    return label


def _first_suffix(numbering: Numbering, series: Series, anchor: Section, russian: bool) -> str:
    """What follows 12 in the first insertion after it."""
    peers = [one for one in numbering.all if numbering.sections[one.members[0].section].kind is anchor.kind]
    peers = [
        series,
        *(one for one in peers if one.style is series.style and one.like.isupper() == series.like.isupper()),
    ]
    for suffix in (member.suffix for one in peers for member in one.members if member.suffix):
        if suffix[0].isalpha():
            return ("A" if suffix.isupper() else "a") if suffix.isascii() else "а"
        if suffix[0] == "-" or _stands_beside(anchor):
            return "-A" if suffix[1:].isalpha() else suffix[0] + "1"
    if russian:
        return ".1" if _stands_beside(anchor) else "а" if series.style is Style.ARABIC else "-1"
    if series.style is not Style.ARABIC or series.like.isalpha():
        return "-A" if series.style is Style.ROMAN and series.like.isupper() else "-1"
    return "a" if anchor.number.endswith(")") or _word(anchor) in STATUTORY else "A"


def _stands_beside(section: Section) -> bool:
    """Whether 12.1 would be read as a sibling of 12, and not as its child."""
    if section.kind is Kind.CLAUSE:
        return section.number.endswith(")")
    return section.kind is not Kind.ARTICLE or _word(section) in STATUTORY


def _word(section: Section) -> str:
    found = marker(section)
    return found.word if found else ""


def _suffixes(previous: str, first: str) -> Iterator[str]:
    """The choices, best first: 12.2 after 12.1, else 12.1-1, else 12.1-0-1; or 12B, 12AA and 12AZA."""
    yield next_suffix(previous) if previous else first
    if (previous or first)[-1].isalpha():
        letter = first[-1] if first[-1].isalpha() else "a"
        if previous:
            yield previous + letter
        elif letter.isascii():
            yield first[:-1] + ("ZA" if letter.isupper() else "za")
    else:
        if previous:
            yield previous + "-1"
        yield previous + ("-0-1" if previous else first[0] + "0-1")


def _before_first(series: Series, following: Member, first: str) -> Iterator[str]:
    if series.style is not Style.ARABIC or series.like.isalpha():
        return
    if following.value == 1 and not following.prefix and first.isalpha() and first.isascii():
        yield "A1"
    elif following.value:
        yield series.label(replace(following, value=following.value - 1, suffix=first))


def _key(suffix: str) -> tuple[int, ...]:
    return order("1" + suffix)
