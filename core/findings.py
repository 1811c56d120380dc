"""The result of one check of the installation."""

from dataclasses import dataclass
from enum import StrEnum

from core.texts import Phrase


class Verdict(StrEnum):
    FINE = "fine"
    WARNING = "warning"  # it works, but not as well as it could
    FAILURE = "failure"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    what: Phrase  # a sentence that names its subject: "Telegram accepts the token of @name."
    fix: Phrase | None = None  # given with every warning and failure
