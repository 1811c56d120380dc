"""Finds the places where a document cites itself.

`grammar` reads citations, `ownership` sets aside those of other acts, and `index` looks the rest up in
the tree.
"""

from core.documents.references.finding import article_references, references, references_in
from core.documents.references.reference import Number, Reference

__all__ = ["Number", "Reference", "article_references", "references", "references_in"]
