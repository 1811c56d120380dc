"""Reads a PDF's text layer. A PDF only says where to draw each letter, so all structure is inferred."""

import re
from collections import defaultdict
from contextlib import closing
from itertools import groupby
from statistics import median_high

import pypdfium2 as pdfium
from pypdfium2 import raw

from adapters.formats.reading import limits
from adapters.formats.reading.blocks import Block, Paragraph
from adapters.formats.reading.markdown import to_markdown
from adapters.formats.reading.parsed import parsed
from adapters.formats.reading.pdf.annotations import Annotations
from adapters.formats.reading.pdf.columns import in_columns
from adapters.formats.reading.pdf.flow import CONTENTS_ENTRY, Flow, Passage, usual_leading
from adapters.formats.reading.pdf.furniture import PAGE_NUMBER, remove_footnotes, remove_running_lines
from adapters.formats.reading.pdf.geometry import Line, Page, usual_size
from adapters.formats.reading.pdf.grids import split_off_grids
from adapters.formats.reading.pdf.hyphens import Hyphens
from adapters.formats.reading.pdf.pages import read_page
from core.documents.files import Imported
from core.documents.parsing.titles import CONTENTS_HEADING
from core.documents.tree import Markup
from core.texts import Phrase, Refusal

_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f\xc0-\xff\ue000-\uf8ff\ufffd]")
_JUMBLED = re.compile(r"[a-z][A-Z]|[A-Za-z][\[\]\\^_`]+[a-z]")
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)


def read_pdf(name: str, content: bytes) -> Imported:
    pages, overlaid = _pages(name, content)
    running = remove_running_lines(pages)
    text = "\n".join(line.text for page in pages for line in page.lines)
    if not text.strip():
        is_drawn = any(page.pictures or page.horizontals for page in pages)
        raise Refusal("read-scanned" if is_drawn else "file-empty", file=name)
    if _is_garbled(text):
        raise Refusal("read-garbled", file=name)
    notes = _notes(pages, running) + overlaid
    body_size = usual_size(word for page in pages for line in page.lines for word in line.words)
    footnotes = remove_footnotes(pages, body_size)
    flow = _flow(pages, Hyphens(text))
    blocks = _with_headings(flow, body_size)
    if len(kept := _without_contents(blocks)) < len(blocks):
        notes.append(Phrase("read-dropped-contents"))
    markdown, _ = to_markdown(
        kept, {mark: [Paragraph(flow.spans(lines))] for mark, lines in footnotes.items()}
    )
    return Imported(parsed(name, markdown, Markup.MARKDOWN), tuple(notes))


def _pages(name: str, content: bytes) -> tuple[list[Page], list[Phrase]]:
    """The pages, and notes on what lies over them."""
    corrupt = Refusal("file-corrupt", file=name, format="PDF")
    # PDFium would mend a file that is cut short, and say nothing of the missing pages.
    if content.rfind(b"%%EOF") < content.rfind(b"endobj"):
        raise corrupt
    try:
        with closing(pdfium.PdfDocument(content)) as document:
            if len(document) > limits.PAGES:
                raise Refusal("read-too-many-pages", file=name, count=limits.PAGES)
            pages = []
            annotations = Annotations(document)
            for page in document:
                with closing(page):
                    pages.append(read_page(page))
                    annotations.collect(page)
            return pages, list(annotations.notes())
    except pdfium.PdfiumError as error:
        raise (Refusal("read-encrypted", file=name) if error.err_code in _LOCKED else corrupt) from error


def _is_garbled(text: str) -> bool:
    """Glyph numbers taken for letters: Cyrillic comes out as accented Latin, or as "Lj_[h\\Zgby"."""
    words = [word for word in text.split() if len(word) > 3]
    jumbled = sum(bool(_JUMBLED.search(word)) for word in words)
    return len(_UNMAPPED.findall(text)) > len(text) / 3 or jumbled > 5 + len(words) / 3


def _flow(pages: list[Page], hyphens: Hyphens) -> Flow:
    columns = []
    for page in pages:
        grids, words = split_off_grids(page)
        columns += [(round(page.width), column) for column in in_columns(words, grids) if column.items]
    lines = [[item for item in column.items if isinstance(item, Line)] for _, column in columns]
    edges = [
        max(item.right for item in own or column.items)
        for own, (_, column) in zip(lines, columns, strict=True)
    ]
    margins = defaultdict(list)  # by the width of the page
    for edge, (width, _) in zip(edges, columns, strict=True):
        margins[width].append(edge)
    flow = Flow(usual_leading(lines), hyphens)
    for edge, (width, column) in zip(edges, columns, strict=True):
        # A page of short lines does not show where its margin is.
        margin = median_high(margins[width]) if len(columns) > 1 else 0.85 * width
        flow.add(column.items, edge if column.narrow or edge > 0.9 * margin else margin, column.translation)
    return flow


def _with_headings(flow: Flow, body_size: float) -> list[Block]:
    """Short paragraphs in large type are headings, the largest being the highest."""
    blocks = [flow.block(item) for item in flow.items]
    large = [
        (round(item.size), block)
        for item, block in zip(flow.items, blocks, strict=True)
        if isinstance(item, Passage) and isinstance(block, Paragraph)
        if item.size > 1.12 * body_size and _may_be_heading(block.text)
    ]
    sizes = sorted({size for size, _ in large}, reverse=True)
    for size, paragraph in large:
        paragraph.heading = sizes.index(size) + 1
    return blocks


def _may_be_heading(text: str) -> bool:
    return len(text) < (120 if text.endswith(".") else 300) and not text.endswith((",", ";"))


def _without_contents(blocks: list[Block]) -> list[Block]:
    """Entries lead by dots to rising page numbers; a price list's figures rise and fall."""
    kept: list[Block] = []
    for is_entry, run in groupby(blocks, lambda block: _page_cited(block) is not None):
        entries = list(run)
        cited = [_page_cited(entry) or 0 for entry in entries]
        last = kept[-1] if kept else None
        if is_entry and isinstance(last, Paragraph) and CONTENTS_HEADING.fullmatch(last.text):
            kept.pop()
        elif not (is_entry and len(cited) > 4 and cited == sorted(cited) and len(set(cited)) < len(cited)):
            kept += entries
    return kept


def _page_cited(block: Block) -> int | None:
    entry = CONTENTS_ENTRY.search(block.text[-30:]) if isinstance(block, Paragraph) else None
    return int(entry[1]) if entry else None


def _notes(pages: list[Page], running: list[str]) -> list[Phrase]:
    notes = []
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page.lines]:
        listed = ", ".join(blank[:30]) + ("…" if len(blank) > 30 else "")
        notes.append(Phrase("read-pages-without-text", pages=listed, count=len(blank)))
    if pictures := sum(page.pictures for page in pages if page.lines):
        notes.append(Phrase("read-dropped-pictures", count=pictures))
    worded = [line for line in [*running, *(page.askew for page in pages)] if not PAGE_NUMBER.fullmatch(line)]
    if distinct := {re.sub(r"\d+", "", line): line for line in worded if line}:
        notes.append(Phrase("read-dropped-margins", text="; ".join(distinct.values())[:200]))
    elif running:
        notes.append(Phrase("read-dropped-page-numbers"))
    return notes
