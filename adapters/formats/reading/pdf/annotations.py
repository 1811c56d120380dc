"""What lies over a PDF's pages and is no part of their text: comments, highlights and filled-in fields."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from core.texts import Phrase

_WORDLESS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)  # a pop-up only displays another annotation
_QUOTED = 300  # characters


class Annotations:
    def __init__(self, document: pdfium.PdfDocument) -> None:
        """To be made before any page is loaded, or PDFium finds no fields."""
        document.init_forms()
        self._form = document.formenv
        self._remarks: list[str] = []
        self._values: list[str] = []

    def collect(self, page: pdfium.PdfPage) -> None:
        for index in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation = raw.FPDFPage_GetAnnot(page, index)
            kind = raw.FPDFAnnot_GetSubtype(annotation)
            if kind == raw.FPDF_ANNOT_WIDGET:
                if (value := self._value(annotation)) not in ("", "Off"):
                    self._values.append(value)
            elif kind not in _WORDLESS:
                self._remarks.append(_string(partial(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")))
            raw.FPDFPage_CloseAnnot(annotation)

    def notes(self) -> Iterator[Phrase]:
        if self._remarks:
            yield Phrase("read-dropped-annotations", count=len(self._remarks))
        if any(self._remarks):
            yield Phrase("read-dropped-remarks", text=_listed(self._remarks))
        if self._values:
            yield Phrase("read-dropped-form-values", count=len(self._values), text=_listed(self._values))

    def _value(self, widget: Any) -> str:
        if self._form:  # which knows the values that a widget inherits from its field
            return _string(partial(raw.FPDFAnnot_GetFormFieldValue, self._form, widget))
        return _string(partial(raw.FPDFAnnot_GetStringValue, widget, b"V"))


def _string(fill: Callable[[Any, int], int]) -> str:
    size = fill(None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    fill(buffer, size)
    return " ".join(bytes(buffer).decode("utf-16-le", "replace").replace("\0", "").split())


def _listed(texts: list[str]) -> str:
    text = "; ".join(dict.fromkeys(filter(None, texts)))
    return text[:_QUOTED] + "…" * (len(text) > _QUOTED)
