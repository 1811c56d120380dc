"""What has happened since the process started, counted for the metrics."""

from collections import Counter, defaultdict
from enum import StrEnum


class Counted(StrEnum):
    """Each is counted by platform, except model calls."""

    EVENTS = "events"  # taken into the inbox
    LIMITED = "limited"  # of those, over a person's limit
    FAILED = "failed"  # turns that ended in an unexpected error
    SET_ASIDE = "set_aside"  # events given up after several tries
    SENT = "sent"  # messages and files
    THROTTLED = "throttled"  # calls answered with 429
    REFUSED = "refused"  # replies that the platform would not take
    MODEL_CALLS = "model_calls"  # by outcome: answered, failed or cancelled


class Timed(StrEnum):
    TURN = "turn"  # by platform, from its start to its commit
    MODEL_CALL = "model_call"  # by outcome


class Tally:
    def __init__(self) -> None:
        self.counts: defaultdict[Counted, Counter[str]] = defaultdict(Counter)
        self.times: defaultdict[Timed, defaultdict[str, tuple[int, float]]] = defaultdict(
            lambda: defaultdict(lambda: (0, 0.0))
        )

    def count(self, what: Counted, label: str) -> None:
        self.counts[what][label] += 1

    def time(self, what: Timed, label: str, seconds: float) -> None:
        """Kept as how many, and their sum."""
        number, total = self.times[what][label]
        self.times[what][label] = (number + 1, total + seconds)
