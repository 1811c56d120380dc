"""The one search."""

import asyncio
import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.documents.tree import Document, Section
from core.search.records import Embedder, Vectors
from core.texts import Phrase

# NumPy and the stemmers are imported by the first search, not at start-up.
if TYPE_CHECKING:
    from core.search.clauses import Clauses
    from core.search.growing import GrowingVectors, Texts
    from core.search.meaning import Meaning, Scope

log = logging.getLogger(__name__)

_MOST_PASSAGES = 30_000  # in memory, over all documents; the last one searched always stays
_MOST_DOCUMENTS = 32
_LONGEST_QUESTION = 4000  # characters


@dataclass(frozen=True)
class Hit:
    unit: Section  # an article, or an annex or other matter outside the articles
    clause: Section  # the deepest section that holds the passage; it may be the unit
    passage: str  # the best words, as a reader sees them
    score: float  # from 0 to 1, against the document's other units
    related: bool = True  # false if it is merely the nearest: the question is about something else


class Search:
    """By words alone unless it has an embedder and a place for vectors."""

    def __init__(
        self,
        embedder: Embedder | None = None,
        vectors: Vectors | None = None,
        say: Callable[[Phrase], None] = lambda phrase: log.warning("%s", phrase.plain()),
        *,
        patient: bool = False,
    ) -> None:
        """A patient search waits for the model's download and for every vector."""
        self._embedder, self._vectors, self._say, self._patient = embedder, vectors, say, patient
        self._meaning: Meaning | None = None
        self._recent: dict[int, tuple[Clauses, Scope]] = {}  # the longest unused comes first

    @property
    def by_meaning(self) -> bool:
        """Whether the embedding model has been opened, and has not failed since."""
        return self._meaning is not None and self._meaning.works

    async def find(self, document_id: int, document: Document, question: str, limit: int = 5) -> list[Hit]:
        """One hit for each unit, best first."""
        question = question.strip()[:_LONGEST_QUESTION]
        if limit < 1 or not any(map(str.isalnum, question)):
            return []
        clauses, scope = await self._read(document_id, document)
        if not (index := clauses.index):
            return []
        sense = await self._meaning.nearness(scope, index, question) if self._meaning else None
        hits = []
        for match in await asyncio.to_thread(index.rank, question, sense, limit, clauses.handicaps):
            unit, excerpts = clauses.units[match.group]
            best, score = excerpts[match.entry], (1 + math.tanh(match.score / 4)) / 2
            hits.append(Hit(unit, best.clause, best.words, score, match.related))
        return hits

    async def prepare(self, document_id: int, document: Document) -> None:
        """Starts on the document's vectors, so that the first question finds them made."""
        if self._embedder:
            _, scope = await self._read(document_id, document)
            if self._meaning and scope.entries:
                self._meaning.fill(scope)

    def growing(self, scope: str, texts: "Texts") -> "GrowingVectors | None":
        """Vectors for passages that are not a document's. None without an embedder."""
        from core.search.growing import GrowingVectors

        self._begin_meaning()
        return (
            GrowingVectors(self._meaning, self._vectors, scope, texts)
            if self._meaning and self._vectors
            else None
        )

    async def close(self) -> None:
        if self._meaning:
            await self._meaning.close()

    def _begin_meaning(self) -> None:
        from core.search.meaning import Meaning

        if self._embedder and self._vectors and not self._meaning:
            self._meaning = Meaning(self._embedder, self._vectors, self._say, self._patient)

    async def _read(self, document_id: int, document: Document) -> "tuple[Clauses, Scope]":
        earlier = self._recent.get(document_id)
        clauses = await asyncio.to_thread(_clauses, document, earlier[0] if earlier else None)
        from core.search.meaning import Scope

        self._begin_meaning()
        latest = self._recent.pop(document_id, earlier)
        scope = latest[1] if latest else Scope(f"document:{document_id}")
        scope.entries = clauses.index.entries if clauses.index else ()
        room = _MOST_PASSAGES - len(scope.entries)
        while self._recent and (
            len(self._recent) >= _MOST_DOCUMENTS
            or sum(len(one.entries) for _, one in self._recent.values()) > room
        ):
            del self._recent[next(iter(self._recent))]
        self._recent[document_id] = clauses, scope
        return clauses, scope


def _clauses(document: Document, earlier: "Clauses | None") -> "Clauses":
    from core.search.clauses import Clauses

    return earlier if earlier and earlier.document == document else Clauses(document, earlier)
