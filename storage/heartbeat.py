"""The heartbeat."""

from storage.repository import Repository


class SqlHeartbeats(Repository): ...
