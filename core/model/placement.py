"""Which host a call goes to."""

import time
from collections import OrderedDict

from core.model.calls import Call
from core.model.host import Host

SWAP_COST, JOB_COST = 3, 2  # loading a model, and breaking off a job, counted as turns to wait for
SPREAD_AFTER = 30.0  # seconds in the queue, after which a job has its model loaded on another host
_MOST_HOMES = 50_000


class Placement:
    def __init__(self, limit: int) -> None:
        self.hosts: dict[str, Host] = {}
        self.since = time.monotonic()
        self._limit = limit
        self._homes: OrderedDict[tuple[str, str], str] = OrderedDict()  # by topic and model

    def host(self, name: str) -> Host:
        if name not in self.hosts:
            self.hosts[name] = Host(name, self._limit, self.since)
        return self.hosts[name]

    def settle(self, topic: str, model: str, host: Host) -> None:
        former = self._homes.pop((topic, model), host.name)
        if former != host.name:
            self.hosts[former].dismiss(topic)
        self._homes[topic, model] = host.name
        if len(self._homes) > _MOST_HOMES:
            self._homes.popitem(last=False)

    def for_person(self, call: Call, now: float) -> Host:
        """The host that holds its prompt. It leaves one only while that has more than its share."""
        hosts = [*map(self.host, call.hosts)]
        if len(hosts) == 1:
            return hosts[0]

        def wait(host: Host) -> int:
            return host.crowd + JOB_COST * host.is_seat_taken + SWAP_COST * (not host.has_loaded(call))

        best = min(hosts, key=lambda host: (wait(host), host.residents(now), host.people_at))
        home = self._home(call)
        if home is None or home not in hosts or best.has_loaded(call) > home.has_loaded(call):
            return best
        # A move by this rule narrows the gap, so a host that returns draws its share and no more.
        is_crowded = home.crowd > wait(best) and home.residents(now) - best.residents(now) >= 2
        return best if is_crowded else home

    def open_to_job(self, call: Call, now: float) -> list[Host]:
        hosts = [*map(self.host, call.hosts)]
        if not any(host.has_loaded(call) for host in hosts):
            return hosts
        spreads = now - call.arrived >= SPREAD_AFTER
        return [host for host in hosts if host.has_loaded(call) or (spreads and not host.residents(now))]

    def for_job(self, call: Call, now: float) -> Host | None:
        """Of the hosts without a job, the one where it disturbs least."""

        def is_free(host: Host) -> bool:
            earlier = (arrived < call.arrived for other in host.elsewhere.values() for arrived in other.jobs)
            return not host.is_seat_taken and not any(earlier)

        def disturbance(host: Host) -> tuple[float, ...]:
            is_cold = not host.has_loaded(call)
            evicts_its_own = is_cold and host.name == call.claim.last_host
            return host.crowd, is_cold, host.residents(now), evicts_its_own, host is not home, host.people_at

        home = self._home(call)
        return min(filter(is_free, self.open_to_job(call, now)), key=disturbance, default=None)

    def for_background(self, call: Call, idle_after: float, now: float) -> Host | None:
        home = self._home(call)
        idle = (host for host in map(self.host, call.hosts) if host.is_unused_for(idle_after, now))
        return min(idle, key=lambda host: (not host.has_loaded(call), host is not home), default=None)

    def _home(self, call: Call) -> Host | None:
        return self.hosts.get(self._homes.get((call.claim.topic, call.model.name), ""))
