"""Sub-agents, and the actions that wait for an owner."""

from storage.repository import Repository


class SqlDelegations(Repository): ...
