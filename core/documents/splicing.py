"""Writes changes made to a passage's words back into its source, leaving the marks sound."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from core.documents.passages import Passage
from core.documents.prose import Pair, Span
from core.documents.readable import inline
from core.documents.tree import Document, Kind, Markup, Section

TOKEN = re.compile(r"\w+|\s+|.")


@dataclass(frozen=True, order=True)
class Splice:
    """New words for a stretch of a passage's text. The stretch is never empty."""

    start: int
    end: int
    words: str


def differences(passage: Passage, span: Span, old: str, new: str) -> Iterator[Splice]:
    """Only the words that differ, so the others keep their wraps, quotes and emphasis.

    `old` spells the text at `span` token for token.
    """
    found = list(TOKEN.finditer(passage.text, *span))
    before, after = TOKEN.findall(old), TOKEN.findall(new)
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    grown = ""
    changes: list[Splice] = []
    for step, first, last, new_first, new_last in steps:
        words = "".join(after[new_first:new_last])
        if step == "equal" and grown:
            changes.append(Splice(*found[first].span(), grown + found[first][0]))
            grown = ""
        elif step == "insert" and first == 0:
            grown = words
        elif step == "insert":  # an insertion joins the token before it, and so shares its marks
            joined = changes.pop().words if changes and changes[-1].end == found[first - 1].end() else None
            changes.append(Splice(*found[first - 1].span(), (joined or found[first - 1][0]) + words))
        elif step != "equal":
            changes.append(Splice(found[first].start(), found[last - 1].end(), words))
    yield from changes


def spliced(document: Document, changes: Mapping[Passage, Sequence[Splice]]) -> Document:
    """The document with the changes made. Ids, numbers and all other bytes stay."""
    title = document.title
    edited: dict[int, Section] = {}
    for passage, own in changes.items():
        if not own:
            continue
        own, section = sorted(own), passage.section
        cells = _cells(passage, own)
        edited[section.id] = replace(
            section,
            head="".join(cells[: len(section.head)]),
            body="".join(cells[len(section.head) :]),
            title=_retitled(passage, passage.title, own) if passage.title else section.title,
        )
        if section.kind is Kind.PREAMBLE and (span := passage.locate(title)):
            title = _retitled(passage, span, own) or title

    def rebuilt(section: Section) -> Section:
        return replace(edited.get(section.id, section), children=tuple(map(rebuilt, section.children)))

    return replace(document, title=title, sections=tuple(map(rebuilt, document.sections)))


def _retitled(passage: Passage, span: Span, changes: Sequence[Splice]) -> str:
    position, end = span
    pieces = []
    for change in changes:
        if change.start < end and change.end > position:
            pieces += [passage.text[position : change.start], change.words]
            position = change.end
    return " ".join("".join([*pieces, passage.text[position:end]]).split())


def _cells(passage: Passage, changes: Sequence[Splice]) -> list[str]:
    """What each character of the source becomes."""
    cells = list(passage.source)
    touched: list[int] = []
    for change in changes:
        for position in range(change.start, change.end):
            start, end = passage.written(position)
            cells[start:end] = [""] * (end - start)
            touched.append(start)
        start = passage.written(change.start)[0]
        cells[start] = _as_source(change.words, passage, start)
    for pair in passage.pairs:  # inner pairs come first
        if bisect_left(touched, pair.opener[1]) < bisect_left(touched, pair.closer[0]):
            _mend(passage.source, pair, cells)
    return cells


def _as_source(words: str, passage: Passage, offset: int) -> str:
    if passage.markup is not Markup.MARKDOWN:
        return words
    if "*" in words or "`" in words or inline(words, passage.markup) != " ".join(words.split()):
        words = re.sub(r"[\\*_`\[\]<&~+]", r"\\\g<0>", words)
    in_table = "|" in words and passage.source.startswith("|", passage.source.rfind("\n", 0, offset) + 1)
    return words.replace("|", r"\|") if in_table else words


def _mend(source: str, pair: Pair, cells: list[str]) -> None:
    """Drops marks left around nothing, and moves white space and stops out of emphasis."""
    (opener, first), (last, closer) = pair.opener, pair.closer
    inner = "".join(cells[first:last])
    if not inner.strip():
        if "id=" not in source[opener:first]:  # an anchor may still be linked to
            cells[opener:first], cells[last:closer] = [""] * (first - opener), [""] * (closer - last)
    elif source[opener] in "*_+~":
        lead = inner[: len(inner) - len(inner.lstrip(" \t\r\n\xa0,.;:"))] if inner[0] != source[first] else ""
        trail = inner[len(inner.rstrip()) :] if inner[-1] != source[last - 1] or not cells[last - 1] else ""
        core = inner[len(lead) : len(inner) - len(trail)]
        if lead or trail:
            cells[opener:closer] = [""] * (closer - opener)
            cells[opener] = (
                lead + source[opener:first] + core + source[last:closer] + trail if core else inner
            )
