"""Finds the words that each comment belongs to."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple
from xml.etree.ElementTree import Element

from adapters.formats.writing.blocks import Layout, Paragraph, paragraphs
from adapters.formats.writing.word.elements import styled, text_run, timestamp, w
from core.documents.files import Export, MarginNote
from core.documents.readable import inline
from core.documents.tree import Document


class Pin(NamedTuple):
    """One end of a comment's range."""

    offset: int  # in the paragraph's words, without its label
    is_end: bool
    comment: int

    def elements(self) -> list[Element]:
        if not self.is_end:
            return [w("commentRangeStart", id=self.comment)]
        look = w("rPr", w("rStyle", val="CommentReference"))
        return [w("commentRangeEnd", id=self.comment), w("r", look, w("commentReference", id=self.comment))]


def pins(export: Export, layout: Layout) -> dict[Paragraph, list[Pin]]:
    """A comment goes on its quote; failing that on its section's first paragraph, or the document's."""
    found: dict[Paragraph, list[Pin]] = defaultdict(list)
    everything = list(paragraphs(layout.blocks))
    for number, note in enumerate(export.comments if everything else ()):
        scope = _scope(note, export.document, everything)
        quotes = (" ".join(note.quote.split()), inline(note.quote, export.document.markup))
        places = next(filter(None, (_quoted(quote, scope) for quote in quotes)), None)
        (first, start), (last, end) = places or [(scope[0], 0), (scope[0], len(scope[0].words))]
        found[first].append(Pin(start, False, number))
        found[last].append(Pin(end, True, number))
    return {paragraph: sorted(own) for paragraph, own in found.items()}


def comments_part(export: Export) -> Element:
    comments = []
    for number, note in enumerate(export.comments):
        lines = [styled("CommentText", text_run(line)) for line in note.text.splitlines() or [""]]
        lines[0].insert(1, w("r", w("rPr", w("rStyle", val="CommentReference")), w("annotationRef")))
        initials = "".join(word[0] for word in note.author.split()[:3])
        date = timestamp(export.at)
        comments.append(w("comment", *lines, id=number, author=note.author, date=date, initials=initials))
    return w("comments", *comments)


def _scope(note: MarginNote, document: Document, everything: list[Paragraph]) -> list[Paragraph]:
    section = None if note.section is None else document.get(note.section)
    while section:
        inside = {inner.id for inner in section.walk()}
        if scope := [one for one in everything if one.section and one.section.id in inside]:
            return scope
        # The (1) of "(a)(1)" shares its parent's paragraph.
        section = next((outer for outer in document.walk() if section in outer.children), None)
    return everything


def _quoted(quote: str, scope: list[Paragraph]) -> list[tuple[Paragraph, int]] | None:
    """Where the quote starts and ends, which may be in different paragraphs."""
    texts = [" ".join(paragraph.text.split()) for paragraph in scope]
    start = " ".join(texts).find(quote) if quote else -1
    if start < 0:
        return None
    starts = [0, *accumulate(len(text) + 1 for text in texts)]
    places = []
    for position in (start, start + len(quote)):
        index = bisect_right(starts, position) - 1
        label_width = len(texts[index]) - len(scope[index].words)
        places.append((scope[index], max(position - starts[index] - label_width, 0)))
    return places
