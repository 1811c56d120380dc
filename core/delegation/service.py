"""The limits that sub-agents work within."""

from dataclasses import dataclass
from datetime import timedelta


@dataclass
class Staff:
    at_once: int = 2  # over all chats and workers
    steps: int = 8
    most_steps: int = 30
    approval_life: timedelta = timedelta(hours=24)
    models: frozenset[str] = frozenset()  # the default and the role's, which a member may name
