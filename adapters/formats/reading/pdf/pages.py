"""Takes words and rules off a page."""

import ctypes
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from adapters.formats.reading.blocks import Look
from adapters.formats.reading.pdf.geometry import Page, Rule, Word, in_lines

Point = tuple[float, float]

_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|-medi$", re.IGNORECASE)
_ITALIC = re.compile(rb"ital|obli|-(?:bold)?it$", re.IGNORECASE)
_ITALIC_FLAG = 1 << 6
_LINE_END_HYPHEN = "\x02"
_PLAIN = str.maketrans(
    {_LINE_END_HYPHEN: "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
)
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?|{_LINE_END_HYPHEN}")
_DIGIT = re.compile("[0-9]")
_THIN = 3


class _Font(NamedTuple):
    size: float
    look: Look
    turns: int | None  # quarter turns anticlockwise; None if it runs at a slant


def read_page(page: pdfium.PdfPage) -> Page:
    by_direction: defaultdict[int | None, list[Word]] = defaultdict(list)
    for direction, word in _words(page.get_textpage()):
        by_direction[direction].append(word)
    counts = Counter({turns: len(words) for turns, words in by_direction.items() if turns is not None})
    turns = max(counts, key=counts.__getitem__, default=0)
    lines = in_lines(by_direction.pop(turns, []))
    horizontals, verticals, pictures = [], [], 0
    for drawn in page.get_objects(filter=(raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE)):
        if drawn.type == raw.FPDF_PAGEOBJ_IMAGE:
            pictures += 1
            continue
        for start, end in _strokes(drawn):
            left, top, right, bottom = _upright_box(start, end, turns)
            if bottom - top < _THIN < right - left:
                horizontals.append(Rule((top + bottom) / 2, left, right))
            elif right - left < _THIN < bottom - top:
                verticals.append(Rule((left + right) / 2, top, bottom))
    box = page.get_bbox()
    left, top, right, bottom = _upright_box(box[:2], box[2:], turns)
    askew = "".join(" " * word.spaced + word.text for words in by_direction.values() for word in words)
    return Page(right - left, top, bottom, lines, horizontals, verticals, pictures, askew.strip())


def _words(page: pdfium.PdfTextPage) -> Iterator[tuple[int | None, Word]]:
    """Calls into PDFium cost more than all else here, so only a word's ends are measured."""
    handle = page.raw
    last, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    for start, text, font, spaced in _pieces(handle, page.count_chars()):
        raw.FPDFText_GetCharOrigin(handle, start, x, y)
        raw.FPDFText_GetLooseCharBox(handle, start + len(text) - 1, last)
        turns = font.turns or 0
        left, baseline = _upright((x.value, y.value), turns)
        right = _upright_box((last.left, last.top), (last.right, last.bottom), turns)[2]
        if not text.isascii():  # PDFium may give a character as its two UTF-16 halves
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield font.turns, Word(text.translate(_PLAIN), left, right, baseline, font.size, font.look, spaced)


def _pieces(handle: Any, count: int) -> Iterator[tuple[int, str, _Font, bool]]:
    """Cuts at spaces and changes of font. Yields the start, text, font and whether a space precedes."""
    text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF)) for index in range(count))
    fonts = _Fonts(handle)
    for match in _WORD.finditer(text):
        start, end = match.span()
        spaced = text[start - 1 : start] in (" ", "\xa0")
        font = fonts.at(start, text[start])
        if not fonts.reaches(end - 1) or _DIGIT.search(match[0]):
            for index in range(start + 1, end):
                if (following := fonts.at(index, text[index])) != font:
                    yield start, text[start:index], font, spaced
                    start, font, spaced = index, following, False
        yield start, text[start:end], font, spaced


class _Fonts:
    """Some programs draw a paragraph as one text object, and some each letter."""

    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self._matrix = raw.FS_MATRIX()
        self._known: dict[tuple[float, ...], _Font] = {}
        self._latest = -1, _Font(1, Look(), 0)  # a text object's address, and its font

    def reaches(self, index: int) -> bool:
        """Whether this character is in the same text object as the latest one asked about."""
        return _address(raw.FPDFText_GetTextObject(self._handle, index)) == self._latest[0]

    def at(self, index: int, character: str) -> _Font:
        drawn, matrix = raw.FPDFText_GetTextObject(self._handle, index), self._matrix
        if drawn and (address := _address(drawn)) != self._latest[0]:
            raw.FPDFText_GetMatrix(self._handle, index, matrix)
            size = abs(raw.FPDFText_GetFontSize(self._handle, index)) * math.hypot(matrix.c, matrix.d)
            outlined = raw.FPDFTextObj_GetTextRenderMode(drawn) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
            key = _address(raw.FPDFTextObj_GetFont(drawn)), size, outlined, matrix.a, matrix.b
            if key not in self._known:
                quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
                turns = round(quarters) % 4 if abs(quarters - round(quarters)) < 0.1 else None
                self._known[key] = _Font(max(round(size, 1), 0.1), self._look(index, outlined), turns)
            self._latest = address, self._known[key]
        font = self._latest[1]
        if _DIGIT.match(character) and font.turns == 0 and self._rise(index) > font.size / 5:
            return font._replace(look=font.look._replace(raised=True))
        return font

    def _rise(self, index: int) -> float:
        """A font's own superscript digits pass for ordinary ones, but their ink is off the baseline."""
        left, right, bottom, top, x, y = (ctypes.c_double() for _ in range(6))
        raw.FPDFText_GetCharBox(self._handle, index, left, right, bottom, top)
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        return bottom.value - y.value

    def _look(self, index: int, outlined: bool) -> Look:
        """A font that has no bold is thickened with an outline."""
        name, flags = ctypes.create_string_buffer(128), ctypes.c_int()
        raw.FPDFText_GetFontInfo(self._handle, index, name, len(name), flags)
        return Look(
            bold=outlined or bool(_BOLD.search(name.value)),
            italic=bool(_ITALIC.search(name.value) or flags.value & _ITALIC_FLAG),
        )


def _address(pointer: Any) -> int:
    return ctypes.addressof(pointer.contents) if pointer else 0


def _strokes(path: pdfium.PdfObject) -> Iterator[tuple[Point, Point]]:
    """The ends of each straight stroke, or the corners of a filled shape, which may be thin as a rule."""
    fill, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, stroked)
    outer, container = pdfium.PdfMatrix(), path.container
    while container is not None:
        outer, container = outer.multiply(container.get_matrix()), container.container
    if not stroked.value:
        left, bottom, right, top = path.get_bounds()
        yield outer.on_point(left, bottom), outer.on_point(right, top)
        return
    matrix = path.get_matrix().multiply(outer)
    x, y = ctypes.c_float(), ctypes.c_float()
    points = []
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        points.append((matrix.on_point(x.value, y.value), raw.FPDFPathSegment_GetType(segment)))
    for (start, _), (end, kind) in pairwise(points):
        if kind == raw.FPDF_SEGMENT_LINETO:
            yield start, end


def _upright(point: Point, turns: int) -> Point:
    x, y = point
    return ((x, -y), (y, x), (-x, y), (-y, -x))[turns]


def _upright_box(corner: Point, opposite: Point, turns: int) -> tuple[float, float, float, float]:
    (x1, y1), (x2, y2) = _upright(corner, turns), _upright(opposite, turns)
    return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
