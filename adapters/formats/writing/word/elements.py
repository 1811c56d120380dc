"""Builds the XML of a Word file."""

from datetime import UTC, datetime
from xml.etree.ElementTree import Element

from adapters.formats.writing.blocks import printable

TWIPS = 20  # in a point
PAGE_WIDTH, PAGE_HEIGHT = 11906, 16838  # A4
LEFT_MARGIN, MARGIN = 1418, 1134
TEXT_WIDTH = PAGE_WIDTH - LEFT_MARGIN - MARGIN


def w(tag: str, /, *children: Element | None, **attributes: str | int) -> Element:
    """An element of Word's main namespace. Children that are None are left out."""
    element = Element(f"w:{tag}", {f"w:{name}": printable(str(value)) for name, value in attributes.items()})
    element.extend(child for child in children if child is not None)
    return element


def flag(tag: str, is_set: bool) -> Element | None:
    return w(tag) if is_set else None


def characters(tag: str, text: str) -> Element:
    element = Element(f"w:{tag}", {"xml:space": "preserve"})
    element.text = printable(text)
    return element


def text_run(text: str) -> Element:
    return w("r", characters("t", text))


def field_start(instruction: str) -> list[Element]:
    """What stands before a field's result."""
    return [
        w("r", w("fldChar", fldCharType="begin")),
        w("r", characters("instrText", f" {instruction} ")),
        w("r", w("fldChar", fldCharType="separate")),
    ]


def field_end() -> Element:
    return w("r", w("fldChar", fldCharType="end"))


def styled(style: str, *content: Element) -> Element:
    return w("p", w("pPr", w("pStyle", val=style)), *content)


def timestamp(at: datetime) -> str:
    return at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
