"""Takes words and rules off a page. All that knows PDFium's calls is here."""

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
    """A call into PDFium costs more than all else here, so only a word's ends are measured."""
    handle = page.raw
    fonts: dict[int, _Font] = {}
    last, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    for start, text, owner, spaced in _pieces(handle, page.count_chars()):
        font = fonts.get(owner) or fonts.setdefault(owner, _font(handle, start))
        raw.FPDFText_GetLooseCharBox(handle, start + len(text) - 1, last)
        raw.FPDFText_GetCharOrigin(handle, start, x, y)
        turns = font.turns or 0
        left, baseline = _upright((x.value, y.value), turns)
        right = _upright_box((last.left, last.top), (last.right, last.bottom), turns)[2]
        if not text.isascii():  # PDFium may give a character as its two UTF-16 halves
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield font.turns, Word(text.translate(_PLAIN), left, right, baseline, font.size, font.look, spaced)


def _pieces(handle: Any, count: int) -> Iterator[tuple[int, str, int, bool]]:
    """Cuts at spaces and between text objects. Yields the start, text, object and whether a space precedes."""
    text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF)) for index in range(count))

    def owner(index: int) -> int:
        found = raw.FPDFText_GetTextObject(handle, index)
        return ctypes.addressof(found.contents) if found else 0

    for match in re.finditer(rf"[^\s{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?|{_LINE_END_HYPHEN}", text):
        start, end = match.span()
        current, spaced = owner(start), text[start - 1 : start] in (" ", "\xa0")
        if owner(end - 1) != current:
            for index in range(start + 1, end):
                if (following := owner(index)) != current:
                    yield start, text[start:index], current, spaced
                    start, current, spaced = index, following, False
        yield start, text[start:end], current, spaced


def _font(handle: Any, index: int) -> _Font:
    name, flags, matrix = ctypes.create_string_buffer(128), ctypes.c_int(), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), flags)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, index))
    look = Look(
        bold=bool(_BOLD.search(name.value)) or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
        italic=bool(_ITALIC.search(name.value) or flags.value & _ITALIC_FLAG),
    )
    quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    turns = round(quarters) % 4 if abs(quarters - round(quarters)) < 0.1 else None
    return _Font(max(round(size, 1), 0.1), look, turns)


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
