"""Which Ollamas serve us: the configured hosts, one that is already running, or the private one."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from adapters.locking import locked
from adapters.models.hardware import Hardware
from adapters.models.ollama.api import OllamaApi, OllamaUnreachable, host_url, plain_tag
from adapters.models.ollama.host import OllamaHost
from adapters.models.ollama.private import PrivateOllama
from adapters.models.settings import ModelSettings
from adapters.models.setup import Setup
from adapters.models.streaming import Gate
from core.model.port import ModelFailure

_STRAGGLERS = 0.5  # seconds that other hosts are given once one has answered; later ones join when checked


class OllamaService:
    def __init__(
        self, settings: ModelSettings, setup: Setup, detect: Callable[[], Hardware], *, installs: bool = True
    ) -> None:
        self.setup = setup
        self.hosts: list[OllamaHost] = []  # known after the first `connect`
        self.private: PrivateOllama | None = None  # set once it is the one in use
        self._own = PrivateOllama(settings.home)
        self._addresses = settings.ollama_hosts
        self._new_gate = partial(Gate, settings.concurrency, settings.timeout)
        self._usual = settings.usual_ollama
        self._detect = detect
        self._installs = installs
        self._hardware: Hardware | None = None
        self._apis: dict[str, OllamaApi] = {}
        self._finding = asyncio.Lock()

    async def hardware(self) -> Hardware:
        if self._hardware is None:
            self._hardware = await asyncio.to_thread(self._detect)
        return self._hardware

    async def connect(self, tag: str | None = None) -> OllamaApi:
        """The first host that is up, and has the local model if any has. No network call while one is up."""
        async with self._finding:
            if not any(host.is_up for host in self.hosts) or (self.private and not self.private.running()):
                await self._find()
            up = [host for host in self.hosts if host.is_up] or self.hosts
            return next((host for host in up if tag and host.has(plain_tag(tag), cloud=False)), up[0]).api

    async def connect_without_installing(self) -> OllamaApi | None:
        ready = self._addresses or self.hosts or self._own.program.installed
        return await self.connect() if ready and self.setup.status is None else None

    async def exists(self) -> bool:
        """Whether there is a server to turn to without installing one."""
        async with self._finding:
            await self._look_for_usual()
        return bool(self._addresses) or self._own.program.installed

    async def revive(self) -> None:
        """Starts the private server again if it has died. A failure is for the next call to report."""
        with suppress(ModelFailure):
            await self.connect()

    def lost(self, api: OllamaApi | None = None) -> None:
        """That server, or any, is not used until it has answered a check."""
        for host in self.hosts:
            if api in (None, host.api):
                host.lost()

    async def close(self) -> None:
        await self._own.stop()
        for api in self._apis.values():
            await api.close()

    async def _look_for_usual(self) -> None:
        undecided = not self._addresses and not self.private and not self._own.running()
        if undecided and self._usual and await self._is_ollama(self._usual):
            self._addresses = (self._usual,)  # from now on its absence is an outage, not a reason to install

    async def _find(self) -> None:
        await self._look_for_usual()
        if self._addresses:
            self.hosts = self.hosts or [*map(self._host, dict.fromkeys(map(host_url, self._addresses)))]
            if not await self._any_answers():
                addresses = ", ".join(host.api.address for host in self.hosts)
                raise OllamaUnreachable("model-ollama-unreachable", address=addresses)
            return
        if self._installs and not self.private and not self._own.running():
            async with locked(self._own.folder / "install.lock"):
                await self._own.program.ensure((await self.hardware()).build, self.setup)
        self.private = self._own
        host = self._host(await self._own.start())
        await host.check()
        self.hosts = [host]

    async def _any_answers(self) -> bool:
        checks = [asyncio.create_task(host.check()) for host in self.hosts]
        try:
            for check in asyncio.as_completed(checks):
                if await check:
                    await asyncio.wait(checks, timeout=_STRAGGLERS)
                    return True
            return False
        finally:
            for task in checks:
                task.cancel()

    def _host(self, url: str) -> OllamaHost:
        return OllamaHost(self._api(url), self._new_gate())

    async def _is_ollama(self, url: str) -> bool:
        api = self._api(host_url(url))
        try:
            return await api.answers() and await api.installed() is not None
        except OllamaUnreachable:
            return False

    def _api(self, url: str) -> OllamaApi:
        if url not in self._apis:
            self._apis[url] = OllamaApi(url)
        return self._apis[url]
