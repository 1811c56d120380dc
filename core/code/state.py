"""What passes between the agents: words, branch names and commit ids, never a file."""

from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from core.code.records import Source
from core.review_loop import Objection

MOST_PARTS = 4
Stage = Literal["coder", "tests", "reviewer", "done"]


@dataclass(frozen=True)
class Finding(Objection):
    source: Source = "code"
    by: Literal["check", "reviewer", "person"] = "check"


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Spec(_Value):
    request: str  # in the person's words, which a small model's spec may garble
    goal: str = ""
    api: tuple[str, ...] = ()
    tests: tuple[str, ...] = ()
    acceptance: tuple[str, ...] = ()

    @property
    def missing(self) -> list[str]:
        return [name for name in ("goal", "api", "tests", "acceptance") if not getattr(self, name)]

    @property
    def text(self) -> str:
        lists = {"API": self.api, "Test cases": self.tests, "Acceptance criteria": self.acceptance}
        parts = (f"{name}:\n" + "\n".join(f"- {line}" for line in lines) for name, lines in lists.items())
        return "\n".join([f"Request: {self.request}\n\nSpec\nGoal: {self.goal}", *parts])


class Part(_Value):
    """One coder's share of the work, and how far it is."""

    number: int
    branch: str
    base: str
    commit: str
    files: tuple[str, ...]
    work: str = ""  # empty if it is the whole spec
    stage: Stage = "coder"
    round: int = 0  # since a person or a conflict sent it back
    rounds: int = 0  # in all
    findings: tuple[Finding, ...] = ()  # on the present commit
    answered: tuple[Finding, ...] = ()  # in the latest round
    disputed: tuple[Finding, ...] = ()  # in any
    checked: str = ""  # the commit that was last tested
    green: str = ""  # the last that passed, with what was found in it
    green_findings: tuple[Finding, ...] = ()
    flags: tuple[str, ...] = ()  # those that the coder has been told of
    first: tuple[str, str] | None = None  # the ends of its first change, which has its tests as they were
    eased: tuple[str, ...] = ()  # what it has removed or changed in those tests since
    notes: tuple[str, ...] = ()  # for the person
    trouble: str = ""  # why it is not approved; empty if it is
    place: Literal["waiting", "merged", "left-out"] = "waiting"


@dataclass(frozen=True)
class Picture:
    """All that a person is shown, but for the diff and the test report."""

    spec: Spec
    troubles: tuple[str, ...] = ()  # none if it is approved
    findings: tuple[Finding, ...] = ()
    answered: tuple[Finding, ...] = ()
    flags: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
