"""Which Ollama serves us: a configured host, one that is already running, or the private one."""

import asyncio
from collections.abc import Callable

from adapters.models.hardware import Hardware
from adapters.models.ollama.api import OllamaApi, OllamaUnreachable, host_url
from adapters.models.ollama.private import PrivateOllama
from adapters.models.settings import ModelSettings
from adapters.models.setup import Setup, locked
from adapters.models.streaming import Gate


class OllamaService:
    def __init__(
        self, settings: ModelSettings, setup: Setup, detect: Callable[[], Hardware], *, installs: bool = True
    ) -> None:
        self.setup = setup
        self.gate = Gate(settings.concurrency, settings.timeout)
        self.private: PrivateOllama | None = None  # set once it is the one in use
        self._own = PrivateOllama(settings.home)
        self._hosts = settings.ollama_hosts
        self._usual = settings.usual_ollama
        self._detect = detect
        self._installs = installs
        self._hardware: Hardware | None = None
        self._apis: dict[str, OllamaApi] = {}
        self._current: OllamaApi | None = None
        self._finding = asyncio.Lock()

    async def hardware(self) -> Hardware:
        if self._hardware is None:
            self._hardware = await asyncio.to_thread(self._detect)
        return self._hardware

    async def connect(self) -> OllamaApi:
        """Makes no network call while the server is believed to be up."""
        async with self._finding:
            if self._current is None or (self.private and not self.private.running()):
                self._current = await self._find()
            return self._current

    async def connect_without_installing(self) -> OllamaApi | None:
        ready = self._hosts or self._current or self._own.program.installed
        return await self.connect() if ready and self.setup.status is None else None

    async def exists(self) -> bool:
        """Whether there is a server to turn to without installing one."""
        async with self._finding:
            await self._look_for_usual()
        return bool(self._hosts) or self._own.program.installed

    def lost(self) -> None:
        """The next call looks for a server again."""
        self._current = None

    async def close(self) -> None:
        await self._own.stop()
        for api in self._apis.values():
            await api.close()

    async def _look_for_usual(self) -> None:
        undecided = not self._hosts and not self.private and not self._own.running()
        if undecided and self._usual and await self._is_ollama(self._usual):
            self._hosts = (self._usual,)  # from now on its absence is an outage, not a reason to install

    async def _find(self) -> OllamaApi:
        await self._look_for_usual()
        if self._hosts:
            apis = [self._api(host_url(host)) for host in self._hosts]
            for api in apis:
                if await api.answers():
                    return api
            addresses = ", ".join(api.address for api in apis)
            raise OllamaUnreachable("model-ollama-unreachable", address=addresses)
        if self._installs and not self.private and not self._own.running():
            async with locked(self._own.folder / "install.lock"):
                await self._own.program.ensure((await self.hardware()).build, self.setup)
        self.private = self._own
        return self._api(await self._own.start())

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
