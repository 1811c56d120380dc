"""The code team's ports: repositories, and tests that run in a sandbox. What cannot be done is a Refusal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from core.events import Address
from core.texts import Phrase
from core.usage.prices import Prices


@dataclass(frozen=True)
class Outline:
    """One file in a repository's map."""

    path: str
    size: int
    symbols: tuple[str, ...] = ()  # signatures, such as "def total(items, rate=0)"
    imports: tuple[str, ...] = ()  # paths of the repository's own files
    is_test: bool = False


@dataclass(frozen=True)
class Change:
    path: str
    old: str | None  # None if there was no such file, "" if it is not text
    new: str | None


@dataclass(frozen=True)
class Diff:
    patch: str  # as git writes it
    changes: tuple[Change, ...]


class Outcome(StrEnum):
    GREEN = "green"
    RED = "red"
    NO_TESTS = "no-tests"
    OVER_LIMIT = "over-limit"  # of time, memory or output


@dataclass(frozen=True)
class Report:
    """Of one run of the tests."""

    outcome: Outcome
    passed: tuple[str, ...]  # tests' ids, where the command gives them
    failed: tuple[str, ...]
    skipped: tuple[str, ...]
    output: str  # bounded, with what explains the failures
    seconds: float


@dataclass(frozen=True)
class Combined:
    commit: str  # with conflicts, it has them marked in the files
    conflicts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Approver:
    """Where to say how a change of Chancery itself ended, which is known only after a restart."""

    address: Address
    language: str


class Transient(Exception):
    """Such as a lock that git holds. The same call may work in a moment."""


class Moved(Exception):
    """The configured branch has commits that the tested one lacks."""


class Repository(Protocol):
    """Every method is safe to repeat after a crash. Branches are the team's own, each with a worktree."""

    name: str
    is_self: bool  # Chancery's own checkout or plugins, which only an operator may change

    @property
    def target(self) -> str:
        """The configured branch."""

    async def ready(self) -> None:
        """Refuses if it is no repository, has no such branch, or there is no sandbox."""

    async def tip(self) -> str: ...

    async def map(self, commit: str) -> list[Outline]: ...

    async def read(self, commit: str, path: str) -> str | None:
        """None if there is no such text file. A CRLF file is read with LF, and written back with CRLF."""

    async def diff(self, old: str, new: str) -> Diff: ...

    async def commit(self, branch: str, parent: str, files: Mapping[str, str | None], message: str) -> str:
        """Puts the branch at `parent`, writes the files (None deletes) and commits. Refuses a bad path.

        Returns `parent` if nothing differs.
        """

    async def test(self, branch: str, commit: str, extra: Mapping[str, str] | None = None) -> Report:
        """Of exactly that commit, plus `extra` files. Whatever the tests write is discarded."""

    async def combine(self, branch: str, ours: str, theirs: str, message: str) -> Combined:
        """Merges `theirs` into `ours`, on the branch."""

    async def land(self, commit: str, approver: Approver | None = None) -> Sequence[Phrase]:
        """Moves the configured branch forward to it. Returns what a person should know. Raises Moved.

        After a refusal it may be asked again. With `is_self`, the branch moves at the restart that follows.
        """

    async def remove(self, branch: str) -> None:
        """Its worktree too."""


@dataclass(frozen=True)
class Budget:
    """For one run."""

    tokens: int = 200_000
    seconds: float = 3600
    money: float = 1.0
    prices: Prices = field(default_factory=dict)


@dataclass(frozen=True)
class Workshop:
    repositories: Mapping[str, Repository] = field(default_factory=dict)
    budget: Budget = field(default_factory=Budget)
    operators: frozenset[str] = frozenset()  # people's keys
