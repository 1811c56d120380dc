"""What a sandbox is asked, and what it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Protocol

WORK = "/sandbox-work"  # where a command finds its folder; no interpreter may be installed under it
MEGABYTE = 2**20
ENVIRONMENT = {"HOME": "/tmp", "TMPDIR": "/tmp", "LANG": "C.UTF-8", "TERM": "dumb", "NO_COLOR": "1"}


class Limit(StrEnum):
    TIME = "time"
    MEMORY = "memory"
    OUTPUT = "output"
    PROCESSES = "processes"
    DISK = "disk"


@dataclass(frozen=True)
class Limits:
    seconds: float = 300
    memory: int = 2048 * MEGABYTE  # of all its processes together
    output: int = 4 * MEGABYTE
    processes: int = 128
    disk: int = 512 * MEGABYTE  # for one file, for the folder's growth, and for /tmp


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str]
    folder: Path  # where it starts; it outlives the command
    limits: Limits = field(default_factory=Limits)
    environment: Mapping[str, str] = field(default_factory=dict)  # nothing is inherited
    readable: Mapping[str, Path] = field(default_factory=dict)  # by where each appears
    frozen: Sequence[str] = ()  # names in the folder that it may only read
    hidden: Sequence[Path] = ()  # stay out of sight even inside something readable
    python: Path | None = None  # this machine's interpreter to put first on PATH; an image has its own
    writable: Sequence[Path] = ()  # more folders that outlive it; each appears where it really is


@dataclass(frozen=True)
class Result:
    status: int
    output: str  # both streams; a long one loses its middle
    seconds: float
    exceeded: Limit | None = None


class Sandbox(Protocol):
    async def name(self) -> str:
        """Refuses if it does not work here."""

    async def run(self, command: Command) -> Result:
        """Nothing that the command started survives the call, even a cancelled one."""
