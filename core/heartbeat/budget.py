"""The model calls that a chat's heartbeat may make in a day."""

from dataclasses import replace
from datetime import datetime

from core.heartbeat.records import Heartbeat
from core.times import local_date


def spent_today(heartbeat: Heartbeat, now: datetime) -> int:
    """A change of zone that goes back to yesterday starts no new day."""
    return heartbeat.spent if heartbeat.day >= local_date(now, heartbeat.zone) else 0


def calls_left(heartbeat: Heartbeat, now: datetime) -> int:
    return max(heartbeat.budget - spent_today(heartbeat, now), 0)


def is_spent(heartbeat: Heartbeat, now: datetime) -> bool:
    """The loop needs one call to choose and one to write."""
    return calls_left(heartbeat, now) < 2


def charged(heartbeat: Heartbeat, calls: int, now: datetime) -> Heartbeat:
    day = max(heartbeat.day, local_date(now, heartbeat.zone))
    return replace(heartbeat, spent=spent_today(heartbeat, now) + calls, day=day)
