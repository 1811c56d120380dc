"""The ports to finished transcripts."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from core.meetings.links import Call


@dataclass(frozen=True)
class Cue:
    speaker: str  # empty if it is not known
    text: str
    start: float  # seconds from the beginning
    end: float


@dataclass(frozen=True)
class Transcript:
    began: datetime
    cues: Sequence[Cue]


class Transcripts(Protocol):
    async def of_call(self, call: Call, since: float = 0.0) -> Transcript:
        """The latest transcript of a Meet or Teams call, in order. Raises a Refusal that names the cause.

        A link can serve many calls: one that ended before the Unix time `since` is not taken.
        """

    async def of_file(self, content: bytes) -> Sequence[Cue]:
        """A WebVTT file's. Raises a Refusal."""
