"""A clean copy: automatic numbering, a table of contents and no tracked changes."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from adapters.formats.writing.blocks import Block, Paragraph, Role, Table, cut, paragraphs
from adapters.formats.writing.layout import lay_out
from adapters.formats.writing.word.elements import field_end, field_start, styled, text_run, w
from adapters.formats.writing.word.file import WordFile, row, run, table
from core.documents.files import Export
from core.texts import Phrase


def write_docx(export: Export) -> bytes:
    return _CleanCopy(export).written()


class _CleanCopy:
    def __init__(self, export: Export) -> None:
        self.layout = lay_out(export.document)
        self.file = WordFile(export, self.layout)
        self.file.numbering.count_labels()
        headings = (one for one in paragraphs(self.layout.blocks) if one.role is Role.HEADING)
        self.bookmarks = {heading: f"_Toc{900_000_000 + index}" for index, heading in enumerate(headings)}

    def written(self) -> bytes:
        layout = self.layout
        if layout.contents_fill_page and isinstance(first := layout.blocks[layout.contents_at], Paragraph):
            first.starts_page = True
        blocks = list(map(self._block, layout.blocks))
        if layout.contents:
            blocks.insert(layout.contents_at, self._contents())
        return self.file.saved(blocks)

    def _block(self, block: Block) -> Element:
        if isinstance(block, Table):
            rows = (
                row(block, map(self._block, block.shown(cells)), is_head=cells[0].role is Role.COLUMN_HEAD)
                for cells in block.rows
            )
            return table(block, rows)
        content = list(self._content(block))
        if block.target in self.bookmarks and not any(one.look.url for one in block.runs):
            content = [w("hyperlink", *content, anchor=self.bookmarks[block.target])]
        if name := self.bookmarks.get(block):
            number = next(self.file.ids)
            content = [w("bookmarkStart", id=number, name=name), *content, w("bookmarkEnd", id=number)]
        return self.file.paragraph(block, content)

    def _content(self, paragraph: Paragraph) -> Iterator[Element]:
        yield from map(run, self.file.typed_label(paragraph))
        start = 0
        for pin in self.file.pins.get(paragraph, ()):
            yield from self.file.runs(cut(paragraph.runs, start, pin.offset))
            yield from pin.elements()
            start = pin.offset
        yield from self.file.runs(cut(paragraph.runs, start))

    def _contents(self) -> Element:
        """Only Word knows where its pages break, so the entries gain their numbers when it updates them."""
        entries = list(map(self._entry, self.layout.contents))
        deepest = max(one.level for one in self.layout.contents)
        entries[0][1:1] = field_start(rf'TOC \o "1-{deepest}" \h \z')
        title = styled("TOCHeading", text_run(Phrase("write-contents").plain(self.layout.language)))
        gallery = w("docPartObj", w("docPartGallery", val="Table of Contents"), w("docPartUnique"))
        return w("sdt", w("sdtPr", gallery), w("sdtContent", title, *entries, styled("TOC1", field_end())))

    def _entry(self, heading: Paragraph) -> Element:
        words = "".join(text for text, look in heading.runs if not look.note)
        link = w("hyperlink", text_run(f"{heading.label} {words}".strip()), anchor=self.bookmarks[heading])
        return styled(f"TOC{heading.level}", link)
