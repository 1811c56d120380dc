"""The front of a document: its title, the lines around that, and its contents."""

import re
from dataclasses import replace

from adapters.formats.writing.blocks import Block, Layout, Paragraph, Role, paragraphs
from core.documents.parsing import parse
from core.documents.parsing.titles import CONTENTS_HEADING
from core.documents.tree import Document, Kind

_TITLE_PAGE = 60  # blocks
_FEWEST_ENTRIES = 4
_SHORTEST_WITH_CONTENTS = 6000  # characters: about two pages
_PAGE_NUMBER = re.compile(r"[\s.…_]\d{1,4}$")
_UNSTRUCTURED = (Role.TEXT, Role.CAPTION, Role.BULLET, Role.SPREAD)


def with_front(layout: Layout, document: Document) -> Layout:
    front = [block for block in layout.blocks if _is_in_preamble(block)]
    headings = [one for one in paragraphs(layout.blocks) if one.role is Role.HEADING and one.opens]
    has_contents = _mark_entries(list(paragraphs(front)), headings)
    title = _title(front, document.title) or _title(front, parse(document.source, document.markup).title)
    end = _mark_title(front, title) if title else 0
    if not front and len(headings) == 1 and _letters(headings[0].text) == _letters(document.title):
        headings[0].role = Role.TITLE  # a text with no structure is a single article
    is_long = len(headings) >= _FEWEST_ENTRIES and len(document.source) >= _SHORTEST_WITH_CONTENTS
    return replace(layout, contents=headings if is_long and not has_contents else [], contents_at=end)


def _is_in_preamble(block: Block) -> bool:
    section = next(paragraphs([block])).section
    return section is not None and section.kind is Kind.PREAMBLE


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _mark_entries(front: list[Paragraph], headings: list[Paragraph]) -> bool:
    """The text's own contents are among its words, so they stay, and no others are added."""
    by_text = {_letters(heading.text): heading for heading in reversed(headings)}
    entries = {
        paragraph: target
        for paragraph in front
        if (target := by_text.get(_letters(paragraph.text)) or _with_page_number(paragraph, by_text))
    }
    if len(entries) < 3:
        return any(CONTENTS_HEADING.fullmatch(paragraph.text) for paragraph in front)
    for paragraph, target in entries.items():
        paragraph.target = target
        if paragraph.role in (Role.TEXT, Role.CAPTION, Role.SPREAD):
            paragraph.role, paragraph.level = Role.ENTRY, target.level
    return True


def _with_page_number(paragraph: Paragraph, by_text: dict[str, Paragraph]) -> Paragraph | None:
    return by_text.get(_letters(_PAGE_NUMBER.sub("", paragraph.text)))


def _title(front: list[Block], title: str) -> range | None:
    """The paragraph that gives the title, or the two: "ПОЛОЖЕНИЕ", "о закупках"."""
    texts = [
        _letters(block.text) if isinstance(block, Paragraph) and block.role in _UNSTRUCTURED else "|"
        for block in front[:_TITLE_PAGE]
    ]
    places = [range(start, start + count) for count in (1, 2) for start in range(len(texts) - count + 1)]
    found = [place for place in places if "".join(texts[place.start : place.stop]) == _letters(title) != ""]
    marked = (place for place in found if next(paragraphs(front[place.start :])).role is Role.CAPTION)
    return next(marked, found[0] if found else None)


def _mark_title(front: list[Block], title: range) -> int:
    """Returns the index of the first block after the title and the lines that go with it."""
    for paragraph in paragraphs(front[title.start : title.stop]):
        paragraph.role, paragraph.level = Role.TITLE, 0
    _mark_cover(front[: title.start][::-1])
    return title.stop + _mark_cover(front[title.stop :])


def _mark_cover(blocks: list[Block]) -> int:
    for count, block in enumerate(blocks):
        if isinstance(block, Paragraph) and block.role is Role.SPREAD:
            continue
        if not (isinstance(block, Paragraph) and block.role is Role.TEXT and count < 5):
            return count
        if len(block.text) > 80 or block.text.endswith((".", ":", ";", ",")) or "__" in block.text:
            return count
        block.role = Role.COVER
    return len(blocks)
