"""Tells other processes' schedulers what this one has on each host, and hears the same from them.

Each hint is the whole picture of one host, repeated while there is any, so a lost one is soon made good.
"""

import asyncio
import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable

from pydantic import BaseModel, ValidationError

from core.model.calls import Call, FairQueue, Rank
from core.model.host import Elsewhere, Host
from core.model.placement import Placement
from core.peers import Peers

log = logging.getLogger(__name__)

TOPIC = "model"
GATHER = 0.02  # seconds; changes that come faster share a hint
REPEAT = 2.0
EXPIRY = 7.0  # a process that is silent for this long has nothing on the host
_MOST_AGES, _MOST_TURNS = 200, 10  # for the size of a hint


class Hint(BaseModel):
    host: str
    running: int = 0
    people: int = 0
    waiting: list[float] = []  # seconds waited, since the machines' clocks may differ
    has_seat: bool = False
    jobs: list[float] = []
    turns: list[tuple[str, str]] = []  # the topic and the model of each that came since the last hint


class Hints:
    def __init__(
        self, peers: Peers, placement: Placement, jobs: FairQueue, heard: Callable[[], None]
    ) -> None:
        self._peers, self._placement, self._jobs, self._heard = peers, placement, jobs, heard
        self._turns: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self._told: dict[str, tuple[object, float]] = {}  # by host: a picture that was not empty, and when
        self._sent_at = -math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._is_due = self._closed = False
        peers.listen(TOPIC, self._hear)

    def close(self) -> None:
        if not self._peers.alone:
            self._send()
        self._closed = True
        if self._timer:
            self._timer.cancel()

    def note(self, turn: Call) -> None:
        if not self._peers.alone:
            self._turns[turn.host].append((turn.claim.topic, turn.model.name))

    def changed(self) -> None:
        if not (self._peers.alone or self._is_due or self._closed):
            self._is_due = True
            self._send_in(self._sent_at + GATHER - time.monotonic())

    def expire(self, now: float) -> None:
        for host in () if self._peers.alone else self._placement.hosts.values():
            for sender in [name for name, other in host.elsewhere.items() if now - other.heard > EXPIRY]:
                del host.elsewhere[sender]

    def _send_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(max(seconds, 0), self._send)

    def _send(self) -> None:
        now, self._is_due = time.monotonic(), False
        open_to = {call: self._placement.open_to_job(call, now) for call in self._jobs.calls}
        for host in self._placement.hosts.values():
            self._tell(host, [call.arrived for call, hosts in open_to.items() if host in hosts], now)
        if self._told:
            self._send_in(REPEAT)

    def _tell(self, host: Host, jobs: list[float], now: float) -> None:
        waiting, turns = [call.arrived for call in host.people.calls], self._turns.pop(host.name, [])
        picture = (len(host.running), len(host.served), waiting, host.seat is not None, jobs)
        news = picture if any(picture) else None
        told, told_at = self._told.get(host.name, (None, now))
        if not turns and news == told and now - told_at < REPEAT / 2:
            return
        hint = Hint(
            host=host.name,
            running=picture[0],
            people=picture[1],
            waiting=_ages(waiting, now),
            has_seat=picture[3],
            jobs=_ages(jobs, now),
        )
        for first in range(0, max(len(turns), 1), _MOST_TURNS):
            hint.turns = turns[first : first + _MOST_TURNS]
            self._peers.tell(TOPIC, hint.model_dump_json(exclude_defaults=True))
        self._sent_at, self._told[host.name] = now, (news, now)
        if news is None:
            del self._told[host.name]

    def _hear(self, words: str, sender: str) -> None:
        if self._closed:
            return
        try:
            hint = Hint.model_validate_json(words)
        except ValidationError:
            log.warning("A hint about the model was not understood; do all workers run one version?")
            return
        now, host = time.monotonic(), self._placement.host(hint.host)
        waiting, jobs = [now - age for age in hint.waiting], [now - age for age in hint.jobs]
        before = host.elsewhere.get(sender)
        host.elsewhere[sender] = Elsewhere(now, hint.running, hint.people, waiting, hint.has_seat, jobs)
        for topic, model in hint.turns:
            self._placement.settle(topic, model, host)
            host.receive(topic, now)
        if host.job:
            host.job.passed += len(hint.turns)
        if hint.people or waiting or hint.turns:
            host.displace(Rank.JOB, Rank.BACKGROUND)
        if hint.people or waiting or hint.turns or (before and before.people):
            host.people_at = host.used_at = now
        if hint.has_seat or (before and before.has_seat):
            host.used_at = now
            host.displace(Rank.BACKGROUND)
        self._heard()


def _ages(arrivals: list[float], now: float) -> list[float]:
    # Rounded down: were two processes each to think the other's call the older, neither would start.
    return [math.floor(1000 * (now - arrived)) / 1000 for arrived in sorted(arrivals)[:_MOST_AGES]]
