"""The heartbeat, as stored."""

from typing import Protocol


class Heartbeats(Protocol): ...
