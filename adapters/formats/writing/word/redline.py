"""A redline: rejecting its tracked changes gives the base, and accepting them gives the document.

There is no table of contents, since Word would change it without a mark.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from adapters.formats.writing.blocks import Block, Paragraph, Role, Row, Run, Runs, Table, cut, plain
from adapters.formats.writing.layout import lay_out
from adapters.formats.writing.word.alignment import Match, align, with_splits
from adapters.formats.writing.word.comments import Pin
from adapters.formats.writing.word.elements import styled, timestamp, w
from adapters.formats.writing.word.file import WordFile, row, run, table
from core.documents.diff import Piece, word_diff
from core.documents.files import Export
from core.texts import Phrase

Change = Literal["ins", "del", ""]
Counterparts = tuple[list[Block], list[Block]]  # of the base and of the document

_OTHER_SPACE = re.compile(r"[^\S\n ]")


class _Stretch(NamedTuple):
    change: Change
    text: str  # within one paragraph, or the "\n" that ends it


def write_redline(export: Export) -> bytes:
    if export.base is None:
        raise ValueError("A redline needs a base to be marked against.")
    layout = lay_out(export.document)
    file = WordFile(export, layout)
    base = lay_out(export.base)
    matched = list(_counterparts(base.blocks, layout.blocks))
    file.numbering.count_with(base, *_pairs_and_splits(matched))
    blocks = list(_Redline(file).blocks(matched))
    if blocks and any(mark.tag == "w:rPr" for mark in blocks[-1][0]):
        blocks.append(styled("BodyText"))  # Word never removes a file's last paragraph mark
    notice = (
        Phrase("write-redline-of", base=export.base_name) if export.base_name else Phrase("write-redline")
    )
    return file.saved(blocks, notice.plain(layout.language))


def _counterparts(old: list[Block], new: list[Block]) -> Iterator[Counterparts]:
    keys = list(map(_key, old)), list(map(_key, new))
    for has_table, stretch in groupby(align(*keys), lambda match: _has_table(match, old, new)):
        for match in stretch if has_table else with_splits(list(stretch), *keys):
            before, after = [old[one] for one in match.old], [new[one] for one in match.new]
            if has_table and _columns(before) != _columns(after):
                yield from filter(any, [(before, []), ([], after)])
            else:
                yield before, after


def _pairs_and_splits(
    matched: list[Counterparts],
) -> tuple[list[tuple[Paragraph, Paragraph]], set[Paragraph]]:
    """Word processors disagree on whose number two joined paragraphs keep, so those of a split are typed."""
    pairs, splits = [], set()
    for old, new in matched:
        before, after = _only_paragraphs(old), _only_paragraphs(new)
        if len(before) == len(after) == 1:
            pairs.append((before[0], after[0]))
        elif before and after:
            splits |= {*before, *after}
    return pairs, splits


class _Side:
    """Reads through one version's paragraphs in step with the differences."""

    def __init__(self, paragraphs: Sequence[Paragraph], file: WordFile) -> None:
        self.paragraphs = paragraphs
        self.lines = [file.typed_label(one) + one.runs for one in paragraphs]
        self.text = "".join(plain(line) + "\n" for line in self.lines)
        self.index = self.offset = 0

    @property
    def current(self) -> Paragraph:
        return self.paragraphs[self.index]

    def take(self, text: str) -> Runs:
        if text == "\n":
            self.index, self.offset = self.index + 1, 0
            return ()
        self.offset += len(text)
        return cut(self.lines[self.index], self.offset - len(text), self.offset)


class _Redline:
    def __init__(self, file: WordFile) -> None:
        self.file = file

    def blocks(self, matched: list[Counterparts]) -> Iterator[Element]:
        for old, new in matched:
            match old, new:
                case [Table() as before], [Table() as after]:
                    yield table(after, self._rows(after, before.rows, after.rows))
                case [Table() as before], []:
                    yield table(before, self._rows(before, before.rows, []))
                case [], [Table() as after]:
                    yield table(after, self._rows(after, [], after.rows))
                case _:
                    yield from self._paragraphs(_only_paragraphs(old), _only_paragraphs(new))

    def _rows(self, model: Table, old: list[Row], new: list[Row]) -> Iterator[Element]:
        for match in align(list(map(_row_key, old)), list(map(_row_key, new))):
            before, after = [old[one] for one in match.old], [new[one] for one in match.new]
            cells = [
                next(self._paragraphs([one[column] for one in before], [one[column] for one in after]))
                for column in range(len(model.shares))
            ]
            mark = self._mark("" if before and after else "ins" if after else "del")
            yield row(model, cells, is_head=(after or before)[0][0].role is Role.COLUMN_HEAD, mark=mark)

    def _paragraphs(self, before: list[Paragraph], after: list[Paragraph]) -> Iterator[Element]:
        old, new = _Side(before, self.file), _Side(after, self.file)
        content: list[Element] = []
        for change, text in _stretches(old.text, new.text):
            side = old if change == "del" else new
            paragraph, start = side.current, side.offset
            runs = side.take(text)
            if not change:
                old.take(text)
            if change == "del":
                content += self._tracked(runs, change)
            else:
                content += self._pinned(runs, change, self._pins(paragraph, start, len(text)))
            if text == "\n":
                yield self.file.paragraph(paragraph, content, self._mark(change))
                content = []

    def _pins(self, paragraph: Paragraph, start: int, length: int) -> list[Pin]:
        """The ends of comments that fall in a stretch of the paragraph, counted from its start."""
        shift = len(plain(self.file.typed_label(paragraph))) - start
        pins = self.file.pins.get(paragraph, ())
        return [pin._replace(offset=pin.offset + shift) for pin in pins if 0 <= pin.offset + shift < length]

    def _pinned(self, runs: Runs, change: Change, pins: list[Pin]) -> Iterator[Element]:
        start = 0
        for pin in pins:
            yield from self._tracked(cut(runs, start, pin.offset), change)
            yield from pin.elements()
            start = pin.offset
        yield from self._tracked(cut(runs, start), change)

    def _tracked(self, runs: Runs, change: Change) -> list[Element]:
        mark = self._mark(change) if runs else None
        if mark is None:
            return list(self.file.runs(runs))
        # A link cannot stand inside a change, and around one it would be left behind empty.
        unlinked = (Run(text, look._replace(url="")) for text, look in runs)
        mark.extend(run(one, "delText" if change == "del" else "t") for one in unlinked)
        return [mark]

    def _mark(self, change: Change) -> Element | None:
        if not change:
            return None
        export = self.file.export
        return w(change, id=next(self.file.ids), author=export.author, date=timestamp(export.at))


def _stretches(old: str, new: str) -> Iterator[_Stretch]:
    """The differences of two texts in which each paragraph ends with a new line."""
    if not (old and new):
        yield from _lines("del", old)
        yield from _lines("ins", new)
        return
    old, new = _levelled(old[:-1]), _levelled(new[:-1])
    for piece in [Piece(old, new)] if old == new else word_diff(old, new):
        if piece.same:
            yield from _lines("", piece.new)
        else:
            yield from _lines("del", piece.old)
            yield from _lines("ins", piece.new)
    yield _Stretch("", "\n")


def _levelled(text: str) -> str:
    """One kind of space in place of another is no change of wording."""
    return _OTHER_SPACE.sub(" ", text)


def _lines(change: Change, text: str) -> Iterator[_Stretch]:
    for index, line in enumerate(text.split("\n")):
        if index:
            yield _Stretch(change, "\n")
        if line:
            yield _Stretch(change, line)


def _key(block: Block) -> str:
    """Without the label, so that a renumbered clause is still itself."""
    if isinstance(block, Table):
        return " ".join(map(_row_key, block.rows))
    return " ".join((block.words or block.label).split())


def _row_key(cells: Row) -> str:
    return " | ".join(map(_key, cells))


def _has_table(match: Match, old: list[Block], new: list[Block]) -> bool:
    blocks = [old[one] for one in match.old] + [new[one] for one in match.new]
    return any(isinstance(block, Table) for block in blocks)


def _columns(blocks: list[Block]) -> list[int]:
    return [len(block.shares) for block in blocks if isinstance(block, Table)]


def _only_paragraphs(blocks: list[Block]) -> list[Paragraph]:
    return [block for block in blocks if isinstance(block, Paragraph)]
