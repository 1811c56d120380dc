"""The record of every run, and what an open run keeps beside it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Literal, Protocol, TypeVar

T = TypeVar("T")
RUN_LABEL = re.compile(r"[Gg](\d{1,9})")

Source = Literal["spec", "code", "tests", "review"]  # the stage that a finding points at


class Verdict(StrEnum):
    WORKING = "working"  # or stopped, if its job is gone
    APPROVED = "approved"  # this and the next wait for a person
    ESCALATED = "escalated"
    MERGED = "merged"
    REJECTED = "rejected"
    UNDONE = "undone"  # a change to Chancery itself that was rolled back
    ABANDONED = "abandoned"  # its author was erased, and its branches are yet to be removed


WAITING = (Verdict.APPROVED, Verdict.ESCALATED)
OPEN = (Verdict.WORKING, *WAITING)


@dataclass
class Usage:
    calls: int = 0
    prompt_tokens: int = 0
    answer_tokens: int = 0
    cost: float = 0.0

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.answer_tokens


@dataclass(frozen=True)
class Round:
    found: tuple[Source, ...] = ()
    repeated: tuple[Source, ...] = ()  # those of them that the round before had too


@dataclass(frozen=True)
class Decision:
    """A person's answer to one showing. The budget is counted anew from what was spent by then."""

    action: Literal["", "merge", "revise", "reject"] = ""
    showing: int = 0
    notes: str = ""
    tokens: int = 0
    seconds: float = 0.0
    cost: float = 0.0


@dataclass
class CodeRun:
    conversation: str
    person: str
    name: str
    task: str
    repository: str  # empty until it is chosen
    at: datetime
    branch: str = ""
    base: str = ""  # the change that was last shown is from this commit
    commit: str = ""  # to this one
    verdict: Verdict = Verdict.WORKING
    mergeable: bool = False
    escalated: bool = False  # at any time
    showings: int = 0
    seconds: float = 0.0  # of wall time, without the waits for a person
    usage: dict[str, Usage] = field(default_factory=dict)  # by agent
    history: dict[str, Round] = field(default_factory=dict)  # by coder and round, so a repeat counts once
    decision: Decision = field(default_factory=Decision)
    job: int = 0  # the latest
    id: int = 0  # given when stored

    @property
    def label(self) -> str:
        return f"G{self.id}"

    @property
    def rounds(self) -> int:
        """Those of the coder that needed most."""
        return max(Counter(key.partition(".")[0] for key in self.history).values(), default=0)

    @property
    def tokens(self) -> int:
        return sum(one.tokens for one in self.usage.values())

    @property
    def cost(self) -> float:
        return sum(one.cost for one in self.usage.values())


@dataclass(frozen=True)
class Saved:
    """A checkpoint of a run's graph or, with a task, one of the writes that follow it."""

    space: str
    checkpoint: str
    task: str
    position: int
    kind: str
    value: bytes


class CodeRuns(Protocol):
    async def add(self, run: CodeRun) -> CodeRun: ...

    async def get(self, number: int) -> CodeRun | None: ...

    async def find(self, *verdicts: Verdict) -> list[CodeRun]:
        """Oldest first. All of them, if no verdict is given."""

    async def update(self, run: CodeRun) -> None: ...

    async def note_undone(self, repository: str, commit: str) -> None: ...

    async def paper(self, run: CodeRun, name: str, kind: type[T]) -> T | None:
        """What is too large for the graph's state, such as a test report."""

    async def keep_paper(self, run: CodeRun, name: str, paper: object) -> None: ...

    async def checkpoint(self, run: CodeRun, space: str) -> list[Saved]:
        """The latest, then its writes."""

    async def keep_checkpoint(self, run: CodeRun, saved: Saved) -> None:
        """Earlier ones go, and with those of the graph itself go its subgraphs'."""

    async def keep_writes(self, run: CodeRun, writes: Sequence[Saved]) -> None: ...

    async def clear(self, run: CodeRun) -> None:
        """Its papers and checkpoints."""
