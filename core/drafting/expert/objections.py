"""The Expert's review as a value, and how it looks in chat."""

from dataclasses import dataclass

from core.review_loop import SEVERITIES, Objection, Severity, listed
from core.richtext import RichText
from core.texts import Phrase

__all__ = ["SEVERITIES", "Objection", "Review", "Severity", "listed", "review_view"]


@dataclass(frozen=True)
class Review:
    objections: tuple[Objection, ...] = ()
    unverified: int = 0  # objections left out because their quotations are not in the text
    prose: str = ""  # what a model that would not keep to the form said instead

    @property
    def remarks(self) -> tuple[Objection, ...]:
        """All that is worth storing."""
        return (*self.objections, Objection(self.prose)) if self.prose else self.objections


def review_view(review: Review, language: str, first: int = 1) -> list[RichText]:
    notes = [Phrase("objections-unverified", count=review.unverified)] if review.unverified else []
    if review.prose:
        notes.append(Phrase("objections-prose", text=review.prose))
    if not notes and not review.objections:
        notes.append(Phrase("objections-none"))
    return [*listed(review.objections, language, first), *(note.rich(language) for note in notes)]
