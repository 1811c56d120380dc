"""Answers a platform at once, without the inbox, under the same rights as a turn."""

from typing import Protocol, runtime_checkable

from core.services import Services


class Overview:
    def __init__(self, services: Services) -> None:
        self._services = services


@runtime_checkable
class Browsing(Protocol):
    """A platform that has such places."""

    def browse(self, overview: Overview) -> None:
        """Called once, before it listens."""
