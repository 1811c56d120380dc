"""Kept-alive HTTP connections to one server."""

import asyncio
from collections.abc import AsyncIterator

import aiohttp

from adapters.addresses import proxy_for
from adapters.clients import tls
from adapters.json_objects import Json

BROKEN = (aiohttp.ClientError, TimeoutError)

_CONNECT = 10  # seconds; reads have no limit here, since each caller knows how much silence is too much
_KEPT = 120
_UPLOAD_STALL = 600


class Connection:
    def __init__(self, url: str) -> None:
        self._url = url
        self._session: aiohttp.ClientSession | None = None

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def send(self, method: str, path: str, body: Json | None = None) -> aiohttp.ClientResponse:
        """Raises one of BROKEN. Every request of Ollama's may be repeated."""
        session = self._open()
        try:
            return await session.request(method, self._url + path, json=body, allow_redirects=False)
        except aiohttp.ClientConnectorError:
            raise
        except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError):  # a proxy closed a kept connection
            return await session.request(method, self._url + path, json=body, allow_redirects=False)

    async def fetch(
        self, method: str, path: str, seconds: float, body: Json | None = None
    ) -> tuple[int, bytes]:
        async with asyncio.timeout(seconds), await self.send(method, path, body) as response:
            return response.status, await response.read()

    async def upload(self, path: str, content: AsyncIterator[bytes]) -> tuple[int, bytes]:
        async def blocks() -> AsyncIterator[bytes]:
            async for block in content:
                limit.reschedule(asyncio.get_running_loop().time() + _UPLOAD_STALL)
                yield block

        async with (
            asyncio.timeout(_UPLOAD_STALL) as limit,
            self._open().post(self._url + path, data=blocks(), allow_redirects=False) as response,
        ):
            return response.status, await response.read()

    def _open(self) -> aiohttp.ClientSession:
        if self._session is None:
            secure = self._url.startswith("https:")
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(
                    limit=0, keepalive_timeout=_KEPT, ssl=tls() if secure else True
                ),
                timeout=aiohttp.ClientTimeout(total=None, connect=_CONNECT),
                cookie_jar=aiohttp.DummyCookieJar(),
                proxy=proxy_for(self._url),
            )
        return self._session
