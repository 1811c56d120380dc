"""What the reason-and-act loop is told, and what it has done so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from core.connectors.toolbox import Tool
from core.model.roles import Agent

# The loop's own moves, offered beside the tools, whose names all have a dot.
FINISH, MORE, SILENT = "finish", "more", "stay_silent"


@dataclass(frozen=True)
class Brief:
    instruction: str  # who the model is
    task: str
    tools: Sequence[Tool]
    steps: int  # uses of tools
    agent: Agent = Agent.DELEGATE
    material: str = ""  # untrusted text to start from
    is_vouched: bool = True  # a person wrote the task, so what stands in it may go outside
    is_private: bool = False  # the task or the material holds private data
    may_stay_silent: bool = False
    is_unaided: bool = False  # it takes no step, and reports from the task and what the model knows
    calls: int | None = None  # to the model, the report included; never exceeded


class Fate(StrEnum):
    CHOSEN = "chosen"  # it runs next
    WAITING = "waiting"  # for an owner
    APPROVED = "approved"
    STARTED = "started"  # after approval; found so after a crash, it is UNKNOWN
    DONE = "done"
    FAILED = "failed"
    UNKNOWN = "unknown"
    REJECTED = "rejected"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"  # the work was stopped first
    REPEATED = "repeated"
    INVALID = "invalid"


class Concern(StrEnum):
    """Why a call needs an owner."""

    WRITES = "writes"
    ADDRESS = "address"
    PRIVATE = "private"


class Ending(StrEnum):
    FINISHED = "finished"
    SILENT = "silent"
    STEPS = "steps"
    BUDGET = "budget"
    STUCK = "stuck"
    UNANSWERED = "unanswered"  # no owner decided in time
    FAILED = "failed"
    STOPPED = "stopped"


@dataclass(frozen=True)
class Step:
    reason: str
    tool: str
    arguments: dict[str, Any]
    fate: Fate
    asked: str = ""  # how the model was asked for the arguments; empty if the tool has none
    result: str = ""  # as much as the model is shown
    concern: Concern | None = None
    action: int = 0  # its number, if it was put before an owner


@dataclass(frozen=True)
class Journal:
    """Plain data, to be stored after each move."""

    steps: tuple[Step, ...] = ()
    unread: str = ""  # the rest of the last result
    links: tuple[str, ...] = ()  # addresses from results that may be followed unasked
    is_private: bool = False  # something private has been read
    calls: int = 0
    ending: Ending | None = None  # why it takes no more steps
    failure: str = ""  # the model's, in the person's language
    report: str | None = None  # Markdown; empty if it stays silent or the model wrote none

    @property
    def is_over(self) -> bool:
        return self.report is not None

    @property
    def fate(self) -> Fate | None:
        """Of the last step."""
        return self.steps[-1].fate if self.steps else None

    def amended(self, **changes: Any) -> "Journal":
        """With the last step changed."""
        return replace(self, steps=(*self.steps[:-1], replace(self.steps[-1], **changes)))

    def cut_short(self, ending: Ending) -> "Journal":
        """Over, with no prose, and nothing left that could still run."""
        ended = replace(self, ending=ending, report="")
        if self.fate in (Fate.CHOSEN, Fate.WAITING, Fate.APPROVED):
            return ended.amended(fate=Fate.WITHDRAWN)
        return ended.amended(fate=Fate.UNKNOWN) if self.fate is Fate.STARTED else ended
