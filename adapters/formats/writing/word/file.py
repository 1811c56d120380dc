"""What a clean copy and a redline share: runs, paragraphs, tables and the page around them."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from xml.etree.ElementTree import Element

from adapters.formats.writing.blocks import LINE_BREAK, Layout, Look, Paragraph, Role, Run, Runs, Table
from adapters.formats.writing.word import elements
from adapters.formats.writing.word.comments import comments_part, pins
from adapters.formats.writing.word.elements import characters, flag, styled, text_run, w
from adapters.formats.writing.word.numbering import Numbering
from adapters.formats.writing.word.package import Package, core_properties, settings
from adapters.formats.writing.word.styles import LOCALES, style_of, styles
from core.documents.files import Export, Form

_CONTROLS = {"\t": "tab", LINE_BREAK: "br"}
_CONTROL = re.compile(f"([{''.join(_CONTROLS)}])")
_LONGEST_HEADER = 90


class WordFile:
    def __init__(self, export: Export, layout: Layout) -> None:
        self.export = export
        self.layout = layout
        self.numbering = Numbering(layout)
        self.pins = pins(export, layout)
        self.ids = count(len(export.comments))  # comments, bookmarks and changes share one series
        self._package = Package()

    def runs(self, runs: Runs) -> Iterator[Element]:
        for url, alike in groupby(runs, lambda one: one.look.url):
            if url:
                link = w("hyperlink", *map(run, alike))
                link.set("r:id", self._package.link(url))
                yield link
            else:
                yield from map(run, alike)

    def typed_label(self, paragraph: Paragraph) -> Runs:
        """Nothing where Word counts."""
        if not paragraph.label or self.numbering.counts(paragraph):
            return ()
        gap = "" if not paragraph.runs else "\t" if paragraph.hangs else " "
        look = Look(bold=paragraph.role is Role.CLAUSE and not paragraph.hangs)
        return (Run(paragraph.label + gap, look),)

    def paragraph(
        self, paragraph: Paragraph, content: Iterable[Element], mark: Element | None = None
    ) -> Element:
        """`mark` is a tracked change of the paragraph's end."""
        properties = w(
            "pPr",
            w("pStyle", val=style_of(paragraph)),
            flag("keepNext", paragraph.keeps_with_next),
            flag("pageBreakBefore", paragraph.starts_page),
            self.numbering.properties(paragraph),
            None if mark is None else w("rPr", mark),
        )
        return w("p", properties, *content)

    def saved(self, blocks: Iterable[Element], notice: str = "") -> bytes:
        """`notice` goes into the header of every page and into the file's properties."""
        body = w("body", *_spaced(blocks), self._page(notice))
        self._package.add("styles", styles(self.layout, with_comments=bool(self.pins)))
        self._package.add("numbering", self.numbering.part())
        self._package.add("settings", settings(tracks_changes=self.export.form is Form.REDLINE))
        if self.pins:
            self._package.add("comments", comments_part(self.export))
        return self._package.zipped(body, core_properties(self.export, LOCALES[self.layout.language], notice))

    def _page(self, notice: str) -> Element:
        title = self.layout.title
        short = title if len(title) <= _LONGEST_HEADER else title[:_LONGEST_HEADER].rsplit(" ", 1)[0] + "…"
        first = [styled("Header", text_run(notice))]
        if title and not self.layout.shows_title:
            # In the body it would come back as words that somebody had added.
            first.append(styled("Title", text_run(title)))
        headers = {"first": first, "default": [styled("Header", text_run(notice or short))]}
        references = []
        for pages, lines in headers.items():
            number = styled("Footer", *elements.field_start("PAGE"), text_run("1"), elements.field_end())
            for kind, root in (("header", w("hdr", *lines)), ("footer", w("ftr", number))):
                references.append(w(f"{kind}Reference", type=pages))
                references[-1].set("r:id", self._package.add(kind, root))
        margins = dict.fromkeys(("top", "right", "bottom"), elements.MARGIN)
        return w(
            "sectPr",
            *references,
            w("pgSz", w=elements.PAGE_WIDTH, h=elements.PAGE_HEIGHT),
            w("pgMar", **margins, left=elements.LEFT_MARGIN, header=567, footer=567, gutter=0),
            w("titlePg"),
        )


def run(piece: Run, tag: str = "t") -> Element:
    look = piece.look
    properties = w(
        "rPr",
        w("rStyle", val="Hyperlink") if look.url else None,
        w("b", val=0) if look.note else flag("b", look.bold),
        flag("i", look.italic),
        flag("strike", look.strike),
        w("highlight", val="yellow") if look.blank else None,
        w("u", val="single") if look.underline else None,
        w("vertAlign", val="superscript") if look.raised else None,
    )
    parts = filter(None, _CONTROL.split(piece.text))
    content = (w(_CONTROLS[part]) if part in _CONTROLS else characters(tag, part) for part in parts)
    return w("r", properties if len(properties) else None, *content)


def table(model: Table, rows: Iterable[Element]) -> Element:
    properties = w(
        "tblPr",
        w("tblStyle", val="TableGrid" if model.is_ruled else "TablePlain"),
        w("tblW", w=elements.TEXT_WIDTH, type="dxa"),
        w("tblLayout", type="fixed"),
    )
    return w("tbl", properties, w("tblGrid", *(w("gridCol", w=width) for width in _widths(model))), *rows)


def row(model: Table, cells: Iterable[Element], *, is_head: bool, mark: Element | None = None) -> Element:
    shading = w("shd", val="clear", color="auto", fill="F2F2F2") if is_head and model.is_ruled else None
    contents, widths = list(cells), _widths(model)
    span = w("gridSpan", val=len(widths)) if len(contents) < len(widths) else None
    properties = w("trPr", flag("cantSplit", model.stays_whole), flag("tblHeader", is_head), mark)
    return w(
        "tr",
        properties if len(properties) else None,
        *(
            w("tc", w("tcPr", w("tcW", w=width, type="dxa"), span, shading), cell)
            for width, cell in zip(widths if span is None else [sum(widths)], contents, strict=True)
        ),
    )


def _widths(model: Table) -> list[int]:
    return [round(share * elements.TEXT_WIDTH) for share in model.shares]


def _spaced(blocks: Iterable[Element]) -> Iterator[Element]:
    """Word joins tables that touch and cannot end on one, and a table has no space after it of its own."""
    is_empty = True
    for block in blocks:
        is_empty = False
        yield block
        if block.tag == "w:tbl":
            yield styled("TableText")
    if is_empty:
        yield styled("BodyText")
