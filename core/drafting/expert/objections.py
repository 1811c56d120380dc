"""An objection as a value, and how a list of them looks in chat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from core.richtext import RichText
from core.texts import Phrase

Severity = Literal["critical", "major", "minor"]
SEVERITIES: tuple[Severity, ...] = ("critical", "major", "minor")


@dataclass(frozen=True)
class Objection:
    problem: str
    quote: str = ""  # the text's own words; empty only where code found the fault
    severity: Severity = "major"
    verdict: Literal["", "fixed", "disagree", "unanswered"] = ""  # the Lawyer's
    reason: str = ""


@dataclass(frozen=True)
class Review:
    objections: tuple[Objection, ...] = ()
    unverified: int = 0  # objections left out because their quotations are not in the text
    prose: str = ""  # what a model that would not keep to the form said instead

    @property
    def remarks(self) -> tuple[Objection, ...]:
        """All that is worth storing."""
        return (*self.objections, Objection(self.prose)) if self.prose else self.objections


def listed(objections: Sequence[Objection], language: str, first: int = 1) -> list[RichText]:
    def lines(number: int, one: Objection) -> list[Phrase]:
        return [
            Phrase("objection", number=str(number), severity=one.severity, problem=one.problem),
            *([Phrase("objection-quote", quote=one.quote)] if one.quote else []),
            *([Phrase("objection-answer", verdict=one.verdict, reason=one.reason)] if one.verdict else []),
        ]

    return [
        RichText.join("\n", (line.rich(language) for line in lines(number, one)))
        for number, one in enumerate(objections, first)
    ]


def review_view(review: Review, language: str, first: int = 1) -> list[RichText]:
    notes = [Phrase("objections-unverified", count=review.unverified)] if review.unverified else []
    if review.prose:
        notes.append(Phrase("objections-prose", text=review.prose))
    if not notes and not review.objections:
        notes.append(Phrase("objections-none"))
    return [*listed(review.objections, language, first), *(note.rich(language) for note in notes)]
