"""Reads a rich message's blocks as Markdown-like text. Unknown kinds still give their words."""

from collections.abc import Iterator
from typing import Any

_WORDS = ("text", "expression", "alternative_text", "button")
_PARTS = ("summary", "text", "expression", "caption", "credit")


def text_of(rich: Any) -> str:
    return "\n\n".join(filter(None, map(_block, _listed(rich, "blocks"))))


def documents_of(node: Any) -> Iterator[Any]:
    for block in _listed(node, "blocks") + _listed(node, "items"):
        if "document" in block:
            yield block["document"]
        yield from documents_of(block)


def _block(block: dict[str, Any]) -> str:
    lead, *rest = (_inline(block.get(part)) for part in _PARTS)
    items = [f"{item.get('label', '-')} {text_of(item)}" for item in _listed(block, "items")]
    rows = [f"| {' | '.join(map(_inline, row))} |" for row in _listed(block, "cells", list)]
    text = "\n".join(filter(None, (lead, text_of(block), *items, *rows, *rest)))
    if block.get("type") == "heading" and block.get("size") in range(1, 7):
        return f"{'#' * int(block['size'])} {text}"
    return text


def _inline(text: Any) -> str:
    if isinstance(text, list):
        return "".join(map(_inline, text))
    if isinstance(text, dict):
        return next((_inline(text[key]) for key in _WORDS if key in text), "")
    return text if isinstance(text, str) else ""


def _listed(node: Any, key: str, kind: type = dict) -> list[Any]:
    values = node.get(key) if isinstance(node, dict) else None
    return [value for value in values if isinstance(value, kind)] if isinstance(values, list) else []
