"""A reference as a value. Positions are offsets into `head + body` of the section that holds it."""

from dataclasses import dataclass

from core.documents.prose import Span


@dataclass(frozen=True, slots=True)
class Number:
    """One written number: "Article 6(1)" has two. The members of a list may share their outer ones."""

    start: int
    end: int
    label: str
    section: int | None  # None if nothing bears it, or it is a point run into a sentence


@dataclass(frozen=True, slots=True)
class Reference:
    section: int  # the id of the section whose own text holds it
    text: str  # the whole citation as a reader sees it; the members of a list share it
    cited: str  # "6(1)(a)", "21–23"
    targets: tuple[int, ...]  # the deepest section found, or every member of a range; empty if dead
    exact: bool  # False if it is dead, or the article exists and the cited clause provably does not
    caption: str  # "Liability" in "Section 8 (Liability)"
    numbers: tuple[Number, ...]  # from large to small
    range_end: tuple[Number, ...] = ()
    caption_span: Span | None = None
    # Where a lone "paragraph 2" says, or could say, "of this Article".
    context_span: Span | None = None
    # Nothing bears the number, and there are signs that it is another act's, though none is named.
    stray: bool = False
