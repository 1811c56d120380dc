"""Trims a model's rewrite to the one section that it was asked for."""

from collections.abc import Sequence
from functools import lru_cache

from core.documents.parsing.asides import set_aside
from core.documents.parsing.labels import follows, order
from core.documents.parsing.lines import BOLD, Line, scan
from core.documents.parsing.markers import DIVISIONS, STATUTORY
from core.documents.parsing.titles import clean
from core.documents.tree import Document, Kind, Markup, Section


def cut_at_other_unit(document: Document, section: Section, text: str) -> str:
    """A model's rewrite of `section`, less its repetition of the head and anything from another unit on."""
    lines = scan(text, Markup.MARKDOWN)  # models write Markdown whatever the document is in
    set_aside(lines)
    inside = {inner.id for inner in section.walk()}
    around = _heads(_path_to(section.id, document.sections))
    kinds = set(Kind) if section.kind is Kind.CLAUSE else set(Kind) - {Kind.CLAUSE}
    others = _heads([one for one in document.walk() if one.id not in inside and one.kind in kinds])

    start = 0
    for line in lines[:5]:
        if (end := _repeated_head_end(line, section, text)) is not None:
            start = end
            break
        if not line.alone or not (_same_words(line.title, document.title) or _is_among(line, around)):
            break
        start = line.head_end

    last: dict[object, str] = {}
    for line in lines:
        if line.start < start or line.inert or line.wrapped:
            continue
        in_list = line.marker is not None and follows(last.get(line.marker.form, ""), line.label)
        is_known = (line.word or line.level <= BOLD or (line.label and not in_list)) and _is_among(
            line, others
        )
        if is_known or _opens_new_unit(line, section, around, in_list):
            return text[start : line.start].rstrip()
        if line.marker and "." not in line.label:
            last[line.marker.form] = line.label
    return text[start:]


def _path_to(wanted: int, sections: Sequence[Section]) -> list[Section]:
    for section in sections:
        if section.id == wanted:
            return [section]
        if inner := _path_to(wanted, section.children):
            return [section, *inner]
    return []


def _heads(sections: list[Section]) -> list[Line]:
    """A run-in head is read with its first words, without which a bare number is no label."""
    heads = (
        one.head if one.head.endswith("\n") else one.head + one.body[:40] for one in sections if one.head
    )
    return [line for head in heads for line in _first_line(head)]


@lru_cache(maxsize=8192)  # every draft is compared with every head of its document
def _first_line(head: str) -> tuple[Line, ...]:
    return tuple(scan(head, Markup.MARKDOWN)[:1])


def _same_words(one: str, other: str) -> bool:
    letters = list(filter(str.isalnum, one.casefold()))
    return bool(letters) and letters == list(filter(str.isalnum, other.casefold()))


def _is_among(line: Line, heads: list[Line]) -> bool:
    return any(
        (line.word, line.label) == (head.word, head.label)
        if line.word and head.word
        else line.label in ("", head.label) and _same_words(line.title, head.title)
        for head in heads
    )


def _repeated_head_end(line: Line, section: Section, text: str) -> int | None:
    """Where the content begins, if this line repeats the section's label or title."""
    if line.marker is None:
        return _repeated_title_end(line, section.title, text)
    own = next(iter(_heads([section])), None)
    if own is None or own.marker is None:
        return line.head_end if _same_words(line.title, section.title) else None
    if line.label != section.number and order(line.label) != order(own.label):
        return None
    if line.word in (*DIVISIONS, "annex") and line.word != own.word:
        return None
    if line.word or line.level <= BOLD or _same_words(line.title, section.title):
        return line.head_end
    if line.marker.form != own.marker.form and "." not in line.label:
        return None  # a bare "1." under Article 1 is its first paragraph
    if section.title and line.alone and not line.source.endswith("."):
        return line.head_end
    first_items = _heads(list(section.children[:1]))
    is_first_item = any(
        item.label == line.label and item.marker and item.marker.form == line.marker.form
        for item in first_items
    )
    return None if is_first_item else line.label_end


def _repeated_title_end(line: Line, title: str, text: str) -> int | None:
    if _same_words(clean(line.source[:500].lstrip("# "), Markup.MARKDOWN), title):
        rest = text[line.end :]
        return line.end + rest.rfind("\n", 0, len(rest) - len(rest.lstrip())) + 1
    opening = line.source.lstrip("*_ ")
    after = opening[len(title) :]
    if _same_words(opening[: len(title)], title) and after.lstrip("*_").startswith((".", ":")):
        return line.end - len(after.lstrip(".:*_").lstrip())
    return None


def _opens_new_unit(line: Line, section: Section, around: list[Line], in_list: bool) -> bool:
    """Whether a heading that the document does not have stands at the section's level or above."""
    if line.source in section.content:
        return False
    if not line.marker:
        return bool(section.head and around) and line.level <= around[-1].level < BOLD and not section.number
    if line.word == "annex" or (line.word in DIVISIONS and section.kind is not Kind.PART):
        return line.alone and section.kind is not Kind.ANNEX
    if section.kind is Kind.CLAUSE and "." in line.label and _is_next(section.number, line.label):
        return True
    return any(_is_peer(line, head, in_list) for head in around)


def _is_peer(line: Line, head: Line, in_list: bool) -> bool:
    if not line.marker or not head.marker or line.marker.form != head.marker.form or line.label == head.label:
        return False
    if line.word:
        return line.word in STATUTORY or line.label.count(".") <= head.label.count(".")
    return not in_list and line.indent <= head.indent + 1 and _is_next(head.label, line.label)


def _is_next(number: str, label: str) -> bool:
    return number.count(".") == label.count(".") and follows(number, label)
