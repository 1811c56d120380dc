"""The flat outline that the rules produce, and its folding into a tree of exact slices."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.documents.parsing.lines import Line
from core.documents.tree import Kind, Section


@dataclass(frozen=True, slots=True)
class Opening:
    """Where a section begins. It runs to the next opening that is no deeper."""

    kind: Kind
    depth: int
    start: int
    head_end: int
    number: str = ""
    title: str = ""

    @classmethod
    def at(cls, line: Line, kind: Kind, depth: int, number: str | None = None) -> "Opening":
        return cls(
            kind,
            depth,
            line.start,
            max(line.start, line.head_end),
            line.label if number is None else number,
            line.title,
        )


def fold(text: str, openings: list[Opening], end: int, ids: Iterator[int]) -> tuple[Section, ...]:
    """The sections that cover the text from the first opening to `end`."""
    starts = [opening.start for opening in openings] + [end]
    position = 0

    def siblings(depth: int) -> tuple[Section, ...]:
        nonlocal position
        sections = []
        while position < len(openings) and (opening := openings[position]).depth > depth:
            position += 1
            body_end = starts[position]
            head_end = min(opening.head_end, body_end)
            head, body = text[opening.start : head_end], text[head_end:body_end]
            section_id = next(ids)
            children = siblings(opening.depth)
            sections.append(
                Section(section_id, opening.kind, opening.number, opening.title, head, body, children)
            )
        return tuple(sections)

    return siblings(-1)
