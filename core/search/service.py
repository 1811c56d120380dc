"""The one search."""

import asyncio
from dataclasses import dataclass

from core.documents.tree import Document, Section


@dataclass(frozen=True)
class Hit:
    unit: Section  # an article, or an annex or other matter outside the articles
    clause: Section  # the deepest section that holds the passage; it may be the unit
    passage: str  # the best words, as a reader sees them
    score: float
    related: bool = True  # false if it is merely the nearest: the question is about something else


class Search:
    async def find(self, document_id: int, document: Document, question: str, limit: int = 5) -> list[Hit]:
        """One hit for each unit, best first."""
        return await asyncio.to_thread(_by_words, document, question, limit)


def _by_words(document: Document, question: str, limit: int) -> list[Hit]:
    from core.search.clauses import excerpts_of, units_of
    from core.search.ranking import Index

    cut = [
        (unit, parts) for unit in units_of(document.sections) if (parts := excerpts_of(unit, document.markup))
    ]
    if not cut:
        return []
    hits = []
    for match in Index([[part.entry for part in parts] for _, parts in cut]).rank(question)[:limit]:
        unit, parts = cut[match.group]
        hits.append(
            Hit(unit, parts[match.entry].clause, parts[match.entry].words, match.score, match.related)
        )
    return hits
