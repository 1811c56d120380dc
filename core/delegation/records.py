"""Sub-agents, and the actions that wait for an owner, as stored."""

from typing import Protocol


class Delegations(Protocol): ...
