"""The one search."""

from dataclasses import dataclass

from core.documents.tree import Document, Section


@dataclass(frozen=True)
class Hit:
    unit: Section  # an article, or an annex or other matter outside the articles
    clause: Section  # the deepest section that holds the passage; it may be the unit
    passage: str  # the best words, as a reader sees them
    score: float


class Search:
    async def find(self, document_id: int, document: Document, question: str, limit: int = 5) -> list[Hit]:
        """One hit for each unit, best first."""
        return []
