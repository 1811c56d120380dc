"""The one queue in front of the models: on each host people go first, then jobs, then background work.

It has no task of its own. Whatever changes the picture calls `_dispatch`, which starts what can start.
"""

import asyncio
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from core.interruption import Interrupted
from core.model.calls import Call, Claim, FairQueue, Rank
from core.model.hints import Hints
from core.model.host import Host
from core.model.placement import Placement
from core.peers import Peers

# After any of these a job's call queues like a person's and runs to its end, so it ends in a busy house too.
GIVES_WAY = 5  # times that it has started over
LETS_PASS = 32  # turns that went first
PATIENCE = 60.0  # seconds

_LOOK_AGAIN = 1.0  # seconds; while calls wait, hosts come back and hints expire


class Scheduler:
    def __init__(self, concurrency: int, idle_after: float, peers: Peers) -> None:
        self._idle_after = idle_after
        self._placement = Placement(concurrency)
        self._hosts = self._placement.hosts.values()
        self._jobs = FairQueue()  # for a seat on any host
        self._hints = Hints(peers, self._placement, self._jobs, self._dispatch)
        self._timer: asyncio.TimerHandle | None = None

    def close(self) -> None:
        self._hints.close()
        if self._timer:
            self._timer.cancel()

    def is_idle(self, hosts: Iterable[str]) -> bool:
        """Whether background work could start on any of them."""
        now = time.monotonic()
        self._hints.expire(now)
        return any(self._placement.host(name).is_unused_for(self._idle_after, now) for name in hosts)

    async def admit(self, call: Call) -> None:
        """Waits for the call's turn, and sets its host. Call `leave` afterwards, whatever happens.

        Background work does not wait for people: it gets Interrupted.
        """
        now = call.arrived = time.monotonic()
        call.host, call.started, call.waiter, call.passed, call.streak = "", False, None, 0, 0
        call.displaced = None if call.rank is Rank.PERSON else asyncio.Event()
        self._hints.expire(now)
        if call.rank is Rank.PERSON:
            self._add_person(call, now)
        elif call.rank is Rank.JOB:
            self._add_job(call)
        elif host := self._placement.for_background(call, self._idle_after, now):
            call.host = host.name
            host.background.append(call)
        else:
            raise Interrupted
        self._dispatch()
        if not call.started:
            call.waiter = asyncio.get_running_loop().create_future()
            await call.waiter
            if not call.started:
                raise Interrupted

    def leave(self, call: Call) -> None:
        call.claim.ahead = lambda: 0
        if call.host:
            self._placement.host(call.host).remove(call, time.monotonic())
        if call.rank is Rank.JOB:
            self._jobs.discard(call)
            if not call.claim.in_step:
                self._unseat(call.claim)
        self._dispatch()

    @contextmanager
    def step(self, claim: Claim) -> Iterator[None]:
        """No other job's call comes between the calls that this job makes inside."""
        claim.in_step = True
        try:
            yield
        finally:
            claim.in_step = False
            self._unseat(claim)
            self._dispatch()

    def _add_person(self, call: Call, now: float) -> None:
        host = self._placement.for_person(call, now)
        call.host, call.claim.ahead = host.name, partial(host.ahead_of, call)
        self._placement.settle(call.claim.topic, call.model.name, host)
        host.receive(call.claim.topic, now)
        host.displace(Rank.JOB, Rank.BACKGROUND)
        host.enqueue(call)
        if host.job:
            host.job.passed += 1
        self._hints.note(call)

    def _add_job(self, call: Call) -> None:
        claim, hosts = call.claim, call.hosts
        claim.ahead = partial(self._place_of_job, call)
        for host in self._hosts:
            if host.seat is claim and host.name in hosts and (len(hosts) == 1 or host.has_loaded(call)):
                self._seat(call, host)
                return
        self._unseat(claim)
        self._jobs.add(call, sum(host.seat.chat == claim.chat for host in self._hosts if host.seat))

    def _place_of_job(self, call: Call) -> int:
        if call not in self._jobs.calls:
            return 0
        hosts = call.hosts.keys()
        before = self._jobs.calls[: self._jobs.calls.index(call)]
        elsewhere = min(
            sum(arrived < call.arrived for other in host.elsewhere.values() for arrived in other.jobs)
            for host in map(self._placement.host, hosts)
        )
        return 1 + elsewhere + sum(not hosts.isdisjoint(other.hosts) for other in before)

    def _seat(self, call: Call, host: Host) -> None:
        self._unseat(call.claim)
        host.seat, host.job = call.claim, call
        call.host = call.claim.last_host = host.name
        self._placement.settle(call.claim.topic, call.model.name, host)
        host.displace(Rank.BACKGROUND)

    def _unseat(self, claim: Claim) -> None:
        for host in self._hosts:
            if host.seat is claim:
                host.seat = host.job = None

    def _dispatch(self) -> None:
        now = time.monotonic()
        self._hints.expire(now)
        for host in [host for host in self._hosts if host.job]:
            self._move_job(host, now)
        for call in self._jobs.calls[:] if self._jobs.calls else ():
            if free := self._placement.for_job(call, now):
                self._jobs.take(call)
                call.claim.queued += now - call.arrived
                call.arrived, call.passed = now, 0
                self._seat(call, free)
        for host in self._hosts:
            self._serve(host, now)
        self._hints.changed()
        self._set_timer(now)

    def _move_job(self, host: Host, now: float) -> None:
        """A job does not wait for people while another host has none."""
        if (call := host.job) and not host.is_quiet_for(call, now):
            other = self._placement.for_job(call, now)
            if other and other.is_quiet_for(call, now):
                self._seat(call, other)

    def _serve(self, host: Host, now: float) -> None:
        if job := host.job:
            if host.is_quiet_for(job, now):
                if host.room > 0:
                    host.job = None
                    host.start(job)
            elif job.gave_way >= GIVES_WAY or job.passed >= LETS_PASS or now - job.arrived >= PATIENCE:
                host.job, job.displaced, job.arrived, job.passed = None, None, now, 0
                host.enqueue(job)
        while call := host.next_person(now):
            host.start(call)
        if host.background and not host.running and host.is_unused_for(self._idle_after, now):
            host.start(host.background.pop(0))

    def _set_timer(self, now: float) -> None:
        moments = [now + _LOOK_AGAIN] if self._jobs.calls else []
        for host in self._hosts:
            if host.job:
                moments.append(host.quiet_from(host.job))
            if host.job or host.people.calls or host.background:
                moments += (host.held_until, now + _LOOK_AGAIN)
        if not moments:
            return
        loop = asyncio.get_running_loop()
        when = loop.time() + min(moment for moment in moments if moment > now) - now
        if self._timer is None or when < self._timer.when():
            if self._timer:
                self._timer.cancel()
            self._timer = loop.call_at(when, self._ring)

    def _ring(self) -> None:
        self._timer = None
        self._dispatch()
