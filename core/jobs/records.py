"""Unfinished jobs."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol, TypeVar

from core.events import Address, Person

T = TypeVar("T")
JOB_LABEL = re.compile(r"[Jj](\d{1,9})")


@dataclass
class Job:
    kind: str
    address: Address
    person: Person  # who asked for it, with the language to speak to them in
    subject: int  # what it works on, such as a document; one job of a kind runs on it at a time. 0: none
    total: int  # steps; 0 for work that cannot be counted, which is done in one
    done: int = 0
    seconds: float = 0.0  # spent on the steps that are done
    preview: str | None = None  # the message that shows its progress
    stopped: bool = False
    id: int = 0  # given when stored

    @property
    def label(self) -> str:
        return f"J{self.id}"

    @property
    def is_unasked(self) -> bool:
        """Nobody waits for it, so it shows no progress, and may end without a word."""
        return self.kind == "heartbeat"

    @property
    def is_done(self) -> bool:
        return self.done >= max(self.total, 1)


class Jobs(Protocol):
    async def add(self, job: Job, state: object) -> Job:
        """`state` is a dataclass of the job's own."""

    async def get(self, job: int) -> Job | None: ...

    async def unfinished(self, platforms: Collection[str]) -> list[Job]: ...

    async def state(self, job: Job, kind: type[T]) -> T: ...

    async def note_progress(self, job: Job, state: object) -> None: ...

    async def note_preview(self, job: Job) -> None: ...

    async def note_stopped(self, job: Job) -> None:
        """It has only its report left to make."""

    async def finish(self, job: Job) -> None: ...
