"""Sets a layout as a PDF. The text reaches the typst template as JSON, so none of it is ever code."""

import json
from importlib.resources import files
from typing import Any

import typst

from adapters.formats.writing.blocks import Block, Paragraph, Role, Table, paragraphs, printable
from adapters.formats.writing.layout import lay_out
from core.documents.files import Export, MarginNote
from core.documents.readable import heading
from core.documents.tree import Document
from core.texts import Phrase


def write_pdf(export: Export) -> bytes:
    layout = lay_out(export.document)
    headings = [one for one in paragraphs(layout.blocks) if one.role is Role.HEADING]
    anchors = {one: f"heading-{index}" for index, one in enumerate(headings)}
    data = {
        "title": layout.title,
        "shows-title": layout.shows_title,
        "language": layout.language,
        "article-level": layout.article_level,
        "indents": layout.indents,
        "blocks": [_block(block, anchors) for block in layout.blocks],
        "contents-at": layout.contents_at if layout.contents else None,
        "contents-fill-page": layout.contents_fill_page,
        "contents-title": Phrase("write-contents").plain(layout.language),
        "comments": [_comment(note, export.document) for note in export.comments],
        "comments-title": Phrase("write-comments").plain(layout.language),
    }
    template = files(__package__).joinpath("pdf.typ").read_bytes()
    inputs = {"document": json.dumps(data, ensure_ascii=False)}
    return typst.compile(template, sys_inputs=inputs, timestamp=int(export.at.timestamp()))


def _block(block: Block, anchors: dict[Paragraph, str]) -> dict[str, Any]:
    if isinstance(block, Table):
        rows = [[_block(cell, anchors) for cell in block.shown(row)] for row in block.rows]
        return {
            "role": "table",
            "shares": block.shares,
            "rows": rows,
            "ruled": block.is_ruled,
            "whole": block.stays_whole,
        }
    return {
        "role": block.role,
        "level": block.level,
        "label": block.label,
        "hangs": block.hangs,
        "runs": [
            (text, {name: on for name, on in look._asdict().items() if on}) for text, look in block.runs
        ],
        "anchor": anchors.get(block),
        "target": block.target and anchors.get(block.target),
        "sticky": block.keeps_with_next,
        "starts-page": block.starts_page,
    }


def _comment(note: MarginNote, document: Document) -> dict[str, str]:
    section = None if note.section is None else document.get(note.section)
    place = heading(section) if section else ""
    fields = {"author": note.author, "place": place, "quote": note.quote, "text": note.text}
    return {name: printable(value) for name, value in fields.items()}
