"""Checks each host's health, and keeps one model loaded on all that have it."""

import asyncio
import logging

from adapters.models.ollama.chat import OllamaModel
from adapters.models.ollama.host import OllamaHost
from adapters.models.ollama.service import OllamaService
from core.model.port import ModelFailure

log = logging.getLogger(__name__)

_SECOND_LOOK = 1.0  # seconds; a host that is down is checked sooner


class Watch:
    def __init__(self, service: OllamaService, seconds: float) -> None:
        self.kept: OllamaModel | None = None
        self._service = service
        self._seconds = seconds
        self._watchers: list[asyncio.Task[None]] = []
        self._warmings: dict[OllamaHost, asyncio.Task[ModelFailure | None]] = {}

    def begin(self) -> None:
        """Call it once the hosts are known."""
        places = range(len(self._watchers), len(self._service.hosts))
        self._watchers += (asyncio.create_task(self._watch(place)) for place in places)

    def keep(self, model: OllamaModel) -> list[asyncio.Task[ModelFailure | None]]:
        """Begins loading it everywhere, so that the first message does not wait for that."""
        self.kept = None if model.installed.cloud else model
        return [task for host in self._service.hosts if (task := self._warm(host))]

    async def close(self) -> None:
        tasks = [*self._watchers, *self._warmings.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _watch(self, place: int) -> None:
        while True:
            host = self._service.hosts[place]  # the private one is replaced when it is restarted
            await host.until_due(self._seconds if host.is_up else min(self._seconds, _SECOND_LOOK))
            try:
                await self._look(self._service.hosts[place])
            except Exception:  # nobody waits for this task, and the next check must come
                log.exception("The check of %s failed", host.api.address)

    async def _look(self, host: OllamaHost) -> None:
        if await host.check():
            if host.is_cold:
                self._warm(host)
        elif self._service.private and host.missed == 1:
            await self._service.revive()
        elif host.missed > 1 and any(other.is_up for other in self._service.hosts):
            host.gate.give_up(self._seconds)  # a machine that lost its power closes no connection

    def _warm(self, host: OllamaHost) -> asyncio.Task[ModelFailure | None] | None:
        if not (self.kept and host.is_up and self.kept.is_on(host)):
            return None
        if earlier := self._warmings.get(host):
            earlier.cancel()
        host.is_cold = False
        host.loads(self.kept.tag)
        self._warmings[host] = asyncio.create_task(self.kept.load_on(host))
        return self._warmings[host]
