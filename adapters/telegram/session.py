"""aiogram's HTTP session, following the environment's proxy."""

from typing import Any

from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.methods import Response, TelegramMethod
from aiohttp import ClientSession, TCPConnector

from adapters.addresses import is_loopback


class Session(AiohttpSession):
    def __init__(self, api_url: str | None) -> None:
        super().__init__(api=TelegramAPIServer.from_base(api_url) if api_url else PRODUCTION)
        self._proxied = not (api_url and is_loopback(api_url))
        self._response_types: set[object] = set()

    def check_response(
        self, bot: Bot, method: TelegramMethod[Any], status_code: int, content: str
    ) -> Response[Any]:
        # pydantic caches these weakly, and would build a message's large schema again after each collection.
        self._response_types.add(Response[method.__returning__])  # type: ignore[name-defined]
        return super().check_response(bot, method, status_code, content)

    async def create_session(self) -> ClientSession:
        if self._session is None or self._session.closed:
            connector = TCPConnector(**self._connector_init)
            self._session = ClientSession(connector=connector, trust_env=self._proxied)
        return self._session

    async def close(self) -> None:
        if self._session is not None:
            await self._session.close()
