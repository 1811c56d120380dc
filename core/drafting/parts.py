"""Cutting a text that is too long for the window."""

import re

from core.model.window import Window

# From the best place to cut to the worst. Each match ends where the next piece starts.
_BREAKS = tuple(
    map(re.compile, (r"\n\s*\n(?=\W{0,3}\d)", r"\n\s*\n", r"\n", r"(?<=[.;!?])\s+", r"\s+", r"(?s).{200}"))
)


def room_for_text(window: Window) -> int:
    """In tokens. A rewrite needs as much again for its answer, and the rest is for the notes and the task."""
    return window.size // 4


def in_parts(text: str, window: Window, tokens: int = 0) -> list[str]:
    """Pieces that join up to exactly the text."""
    return _cut(text, window, tokens or room_for_text(window), 0)


def _cut(text: str, window: Window, tokens: int, level: int) -> list[str]:
    if window.count(text) <= tokens or level == len(_BREAKS):
        return [text]
    ends = [found.end() for found in _BREAKS[level].finditer(text)]
    parts, used = [""], 0
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        for piece in _cut(text[start:end], window, tokens, level + 1):
            if used + (cost := window.count(piece)) > tokens and parts[-1].strip() and piece.strip():
                parts.append("")
                used = 0
            parts[-1] += piece
            used += cost
    return parts


def in_place_of(part: str, new: str) -> str:
    """The new words inside the part's own white space."""
    return part[: len(part) - len(part.lstrip())] + new.strip() + part[len(part.rstrip()) :]
