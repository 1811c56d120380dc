"""What a check is asked to hold a document to, and what it reports."""

from dataclasses import dataclass
from enum import StrEnum

from core.texts import Phrase


@dataclass(frozen=True)
class Position:
    """One entry of a playbook. The Expert reads `position`; code checks the fields after it."""

    topic: str
    position: str
    keywords: tuple[str, ...] = ()  # other names of the topic
    required: bool = False  # the document must treat it
    must_say: tuple[str, ...] = ()
    must_not_say: tuple[str, ...] = ()
    at_least: float | None = None
    at_most: float | None = None
    unit: str = ""  # of both limits: "days", "%", "EUR"

    @property
    def is_checked(self) -> bool:
        return bool(self.required or self.must_say or self.must_not_say or self.unit)


@dataclass(frozen=True)
class Rules:
    banned_words: tuple[str, ...] = ()  # words or phrases, matched in any form
    max_depth: int = 4  # the article is level 1
    required_words: tuple[str, ...] = ()  # each must occur; "X, not Y" forbids Y in favour of X
    playbook: tuple[Position, ...] = ()
    longest_sentence: int = 0  # in words; 0 is no limit


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    section: int | None  # the deepest section that holds the fault
    message: Phrase


def quoted(text: str, start: int = 0, end: int | None = None, limit: int = 100) -> str:
    """Words for a message: on one line, without a table's marks, and cut short if long."""
    words = " · ".join(filter(None, (" ".join(cell.split()) for cell in text[start:end].split("|"))))
    return words if len(words) <= limit else words[:limit].rsplit(" ", 1)[0] + "…"
