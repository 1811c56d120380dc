"""What runs and waits on one model host, and whose call goes next."""

import math
from collections import OrderedDict
from dataclasses import dataclass

from core.model.calls import Call, Claim, FairQueue, Rank

LULL = 0.2  # seconds; a job does not cut into a turn that makes several calls
SWAP_LULL = 5.0  # the same for a job that would push the people's model out of memory
LONGEST_LULL = 20.0
HOLD = 0.1  # seconds that a place is kept for a turn's next call
RECENT = 120.0  # seconds for which a conversation counts as one of the host's
PREFIX_PASSES = 3  # times that a call may be overtaken for the sake of a cached prompt
MODEL_PASSES = 8  # and for the sake of a loaded model
_LOOK = 32  # waiting calls


@dataclass(frozen=True)
class Elsewhere:
    """What another process has on the host. Times are by this process's clock."""

    heard: float
    running: int
    people: int  # of those running
    waiting: list[float]  # when each waiting turn arrived
    has_seat: bool
    jobs: list[float]  # when each job began to wait for the seat


class Host:
    def __init__(self, name: str, limit: int, since: float) -> None:
        self.name = name
        self.running: list[Call] = []
        self.people = FairQueue()
        # One job at a time, for a whole step: two jobs' calls in turn would each evict the other's prompt.
        self.seat: Claim | None = None
        self.job: Call | None = None  # the seated job's call, while it waits for people
        self.background: list[Call] = []
        self.elsewhere: dict[str, Elsewhere] = {}
        self.used_at = since  # by a person or a job
        self.people_at = -math.inf
        self.held_until = -math.inf
        self._limit = limit
        self._recent: OrderedDict[str, float] = OrderedDict()
        self._held_for: Call | None = None
        self._prefix: int | None = None
        self._loading: Call | None = None

    @property
    def served(self) -> list[Call]:
        """The running calls that a person has to wait for."""
        return [call for call in self.running if not call.displaced]

    @property
    def crowd(self) -> int:
        """Turns that run or wait here, in any process."""
        others = sum(other.people + len(other.waiting) for other in self.elsewhere.values())
        return len(self.served) + len(self.people.calls) + others

    @property
    def is_seat_taken(self) -> bool:
        return self.seat is not None or any(other.has_seat for other in self.elsewhere.values())

    @property
    def room(self) -> int:
        return self._limit - len(self.running) - sum(other.running for other in self.elsewhere.values())

    def residents(self, now: float) -> int:
        while self._recent and now - next(iter(self._recent.values())) > RECENT:
            self._recent.popitem(last=False)
        return len(self._recent)

    def receive(self, topic: str, now: float) -> None:
        self._recent[topic] = now
        self._recent.move_to_end(topic)
        self.residents(now)

    def dismiss(self, topic: str) -> None:
        self._recent.pop(topic, None)

    def has_loaded(self, call: Call) -> bool:
        if self._loading:  # nobody knows yet what it has pushed out
            return call.model.name == self._loading.model.name
        return call.model.hosts.get(self.name, False)

    def quiet_from(self, job: Call) -> float:
        """Ollama reads a prompt to its end even if the call is cancelled, and the chat's own is then evicted.

        So the slower a job's prompts are read, the longer it leaves people to go on talking.
        """
        least = LULL if self.has_loaded(job) else SWAP_LULL
        return self.people_at + max(least, min(job.claim.reading, LONGEST_LULL))

    def is_quiet_for(self, job: Call, now: float) -> bool:
        return not self.crowd and now >= self.quiet_from(job)

    def is_unused_for(self, seconds: float, now: float) -> bool:
        return not self.crowd and not self.is_seat_taken and now - self.used_at >= seconds

    def displace(self, *ranks: Rank) -> None:
        for call in (*self.running, *self.background):
            if call.displaced and call.rank in ranks:
                call.displaced.set()
                call.wake()

    def enqueue(self, call: Call) -> None:
        self.people.add(call, sum(other.claim.chat == call.claim.chat for other in self.running))

    def ahead_of(self, call: Call) -> int:
        served = self.served
        if call in served:  # the host may take them one at a time
            return served.index(call)
        ahead = len(served) + (self.people.calls.index(call) if call in self.people.calls else 0)
        for other in self.elsewhere.values():
            ahead += other.people + sum(arrived < call.arrived for arrived in other.waiting)
        return ahead

    def next_person(self, now: float) -> Call | None:
        """Takes it from the queue, if it can start now."""
        waiting = self.people.calls
        if not waiting or (room := self.room - self._owed_elsewhere()) <= 0:
            return None
        held, call = self._held_for if now < self.held_until else None, None
        if held and (call := next((one for one in waiting if one.claim.topic == held.claim.topic), None)):
            call.streak = held.streak + 1
        elif held and room == 1:
            return None
        call = call or self._best(waiting)
        if not self.has_loaded(call) and any(one.model.name != call.model.name for one in self.running):
            return None  # the model is changed once, when the other's calls have ended
        if call.streak:
            self._held_for = None
        self.people.take(call)
        return call

    def start(self, call: Call) -> None:
        if not self.has_loaded(call):
            self._loading = call
        self._prefix = call.prefix
        self.running.append(call)
        call.host, call.started = self.name, True
        call.wake()

    def remove(self, call: Call, now: float) -> None:
        if call.started:
            self.running.remove(call)
        elif call in self.background:
            self.background.remove(call)
        else:
            self.people.discard(call)
        if self.job is call:
            self.job = None
        if self._loading is call:
            self._loading = None
        if call.started and call.rank is not Rank.BACKGROUND:
            self.used_at = now
        if call.started and call.rank is Rank.PERSON:
            self.people_at = now
            if call.may_go_on and call.streak < PREFIX_PASSES and self.people.calls:
                self._held_for, self.held_until = call, now + HOLD

    def _owed_elsewhere(self) -> int:
        """Places left to other processes' turns, which have waited longer than any here."""
        if not self.elsewhere:
            return 0
        first = min(call.arrived for call in self.people.calls)
        return sum(arrived < first for other in self.elsewhere.values() for arrived in other.waiting)

    def _best(self, waiting: list[Call]) -> Call:
        """The first that has its prompt cached, or else its model loaded, as far as others can be passed."""
        loaded, passed = None, 0
        for call in waiting[:_LOOK]:
            is_cached = self._prefix is not None and call.prefix == self._prefix and passed < PREFIX_PASSES
            if (is_cached or not loaded) and self.has_loaded(call):
                if is_cached or self._prefix is None:
                    return call
                loaded = call
            if (passed := max(passed, call.passed)) >= MODEL_PASSES:
                break
        return loaded or waiting[0]
