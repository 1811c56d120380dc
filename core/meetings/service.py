"""What meetings are given to work with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from core.delivery.allowance import Allowance
from core.peers import Peers
from core.web.door import Door

POSTS_A_MINUTE = 300  # with one key; the extension sends one a second


@dataclass
class MeetingRoom:
    kept_for: timedelta = timedelta(days=7)  # after a meeting's last caption
    extension: Callable[[], bytes] | None = None  # as a zip
    allowance: Allowance = field(default_factory=lambda: Allowance(POSTS_A_MINUTE))
    _door: Door | None = None

    def door(self, peers: Peers) -> Door:
        """To the endpoint that takes captions."""
        self._door = self._door or Door(peers, "captions")
        return self._door
