"""aiogram's HTTP session, following the environment's proxy."""

from typing import Any

from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.methods import Response, TelegramMethod
from aiohttp import ClientSession, TCPConnector

from adapters.addresses import proxy_for
from adapters.clients import tls


class Session(AiohttpSession):
    def __init__(self, api_url: str | None) -> None:
        super().__init__(api=TelegramAPIServer.from_base(api_url) if api_url else PRODUCTION)
        self._client: ClientSession | None = None
        self._response_types: set[object] = set()

    def check_response(
        self, bot: Bot, method: TelegramMethod[Any], status_code: int, content: str
    ) -> Response[Any]:
        # pydantic caches these weakly, and would build a message's large schema again after each collection.
        self._response_types.add(Response[method.__returning__])  # type: ignore[name-defined]
        return super().check_response(bot, method, status_code, content)

    async def create_session(self) -> ClientSession:
        if self._client is None or self._client.closed:
            url = self.api.api_url(token="", method="")
            # Addresses are kept for an hour, as aiogram keeps them.
            connector = TCPConnector(ssl=tls() if url.startswith("https:") else True, ttl_dns_cache=3600)
            self._client = ClientSession(connector=connector, proxy=proxy_for(url))
        return self._client

    async def close(self) -> None:
        if self._client is not None:
            await self._client.close()
