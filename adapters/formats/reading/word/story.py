"""Walks a document's paragraphs and tables in one view of its tracked changes."""

from collections import defaultdict
from collections.abc import Iterator

from adapters.formats.reading import limits
from adapters.formats.reading.blocks import Block, Paragraph, Table
from adapters.formats.reading.word.headings import settle_headings
from adapters.formats.reading.word.numbering import Numbering
from adapters.formats.reading.word.package import Element, Package, W, integer, is_on, value
from adapters.formats.reading.word.revisions import View
from adapters.formats.reading.word.runs import Runs
from adapters.formats.reading.word.styles import Properties, Styles
from core.documents.parsing.titles import CONTENTS_HEADING
from core.texts import Refusal

_WIDEST_TABLE = 63  # Word's own limit


class Story:
    def __init__(self, package: Package, styles: Styles, view: View) -> None:
        self.runs = Runs(package.body, styles, package.links(), view)
        self._name, self._styles, self._view = package.name, styles, view
        self._numbering = Numbering(package.parts("numbering"), styles)
        self._series: defaultdict[tuple[str, int] | None, list[Paragraph]] = defaultdict(list)
        self.blocks = self.read(package.body)
        settle_headings(self._series)

    def read(self, container: Element, depth: int = 0) -> list[Block]:
        if depth > limits.NESTING:
            raise Refusal("read-too-deep", file=self._name, levels=limits.NESTING)
        blocks: list[Block] = []
        opening: Properties | None = None  # of a run-in heading, whose paragraph mark is hidden
        for element in self._children(container, "p", "tbl"):
            if element.tag == f"{W}tbl":
                self._end_unmarked(blocks, depth)
                blocks.append(self._table(element, depth))
            elif element.tag == f"{W}sdt":
                self._drop_contents(blocks)
            else:
                properties = self._styles.of_paragraph(self._view.properties(element, "pPr"))
                self.runs.read(element, properties["pStyle"])
                self.runs.quote(" ")
                if element.find(f"{W}pPr/{W}sectPr") is not None and not self.runs.content.spans:
                    continue  # Word gives no number to a paragraph that only holds a section break
                mark = element.find(f"{W}pPr/{W}rPr")
                if is_on(self._styles.of_run(mark, properties["pStyle"]).get("vanish")):
                    opening = opening or (properties if self.runs.content.spans else None)
                elif not self._view.omits(mark):
                    self._end_paragraph(blocks, opening or properties, depth)
                    opening = None
        self._end_unmarked(blocks, depth)
        return blocks

    def _children(self, parent: Element, *names: str) -> Iterator[Element]:
        """Looks through content controls and other wrappers, but yields one that is a table of contents."""
        for child in parent:
            name = str(child.tag).rpartition("}")[2]
            if name in names or (name == "sdt" and "p" in names and _holds_contents(child)):
                yield child
            elif name in ("commentRangeStart", "commentRangeEnd"):
                self.runs.comment_mark(child)
            elif name == "altChunk":
                self.runs.dropped["objects"] += 1
            elif child.tag not in self._view.value and name != "Fallback":
                yield from self._children(child, *names)

    def _end_unmarked(self, blocks: list[Block], depth: int) -> None:
        if self.runs.content.spans or self.runs.content.boxes:
            self._end_paragraph(blocks, self._styles.of_paragraph(None), depth)

    def _end_paragraph(self, blocks: list[Block], properties: Properties, depth: int) -> None:
        content = self.runs.take()
        paragraph = Paragraph(content.spans, anchors=content.anchors)
        # The style alone proves nothing: any sentence can be given it.
        is_entry = paragraph.text[-1:].isdigit() or CONTENTS_HEADING.fullmatch(paragraph.text)
        if content.in_contents or (is_entry and self._styles.is_contents(properties["pStyle"])):
            self._drop_contents(blocks)
            if not (content.in_contents and paragraph.text) or CONTENTS_HEADING.fullmatch(paragraph.text):
                return
        paragraph.heading = self._styles.heading_level(properties)
        number = self._numbering.count(properties)
        if number:
            paragraph.label, paragraph.depth = number.label, number.depth
        if paragraph.shown or any(span.look.footnote for span in content.spans):
            blocks.append(paragraph)
            self._series[number.series if number and number.label else None].append(paragraph)
        else:
            self.runs.content.anchors += content.anchors
        for box in content.boxes:
            blocks += self.read(box, depth + 1)

    def _drop_contents(self, blocks: list[Block]) -> None:
        self.runs.dropped["contents"] += 1
        if blocks and isinstance(last := blocks[-1], Paragraph) and CONTENTS_HEADING.fullmatch(last.text):
            blocks.pop()

    def _table(self, table: Element, depth: int) -> Table:
        rows: list[list[list[Block]]] = []
        headed = False
        for row in self._children(table, "tr"):
            properties = row.find(f"{W}trPr")
            if self._view.omits(properties):
                continue
            if not rows:
                headed = is_on(value(properties, "tblHeader"))
            cells = _empty_cells(integer(value(properties, "gridBefore")))
            for cell in self._children(row, "tc"):
                properties = cell.find(f"{W}tcPr")
                if not self._view.omits(properties):
                    covered = integer(value(properties, "gridSpan")) - 1
                    cells += [self.read(cell, depth + 1), *_empty_cells(covered)]
            rows.append(cells)
        return Table(rows, headed)


def _empty_cells(count: int) -> list[list[Block]]:
    return [[] for _ in range(min(count, _WIDEST_TABLE))]


def _holds_contents(control: Element) -> bool:
    return value(control.find(f"{W}sdtPr/{W}docPartObj"), "docPartGallery") == "Table of Contents"
