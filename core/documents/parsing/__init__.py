"""Reads Markdown and plain text into the section tree, never refusing and never changing a character.

`lines` finds each line's label, title and layout; `asides` discounts contents and quotations; `chains` finds
runs of numbers, and `articles` chooses the one that the document is cited by; `divisions`, `margins` and
`clauses` find what lies above, around and inside the articles; `outline` puts them together.
"""

from itertools import count

from core.documents.parsing.openings import fold
from core.documents.parsing.outline import outline
from core.documents.parsing.rewriting import with_content
from core.documents.parsing.trimming import cut_at_other_unit
from core.documents.tree import Document, Markup

__all__ = ["cut_at_other_unit", "parse", "with_content"]


def parse(text: str, markup: Markup, name: str = "") -> Document:
    """`name` is the title of a text that gives none."""
    title, openings = outline(text, markup)
    return Document(title or name, markup, fold(text, openings, len(text), count(1)))
