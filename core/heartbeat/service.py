"""The heartbeat's limits, and the polls that this process has under way."""

import asyncio
from dataclasses import dataclass, field


@dataclass
class Pulse:
    seconds: int = 600  # a new heartbeat's sleep
    budget: int = 60  # its model calls a day, and the most that anyone but an owner may set
    steps: int = 3  # uses of tools in one waking
    poll_seconds: float = 60
    polls: dict[str, asyncio.Task[None]] = field(default_factory=dict)  # by source
