"""aiogram's HTTP session, following the environment's proxy."""

from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiohttp import ClientSession, TCPConnector

from adapters.models.http import is_loopback


class Session(AiohttpSession):
    def __init__(self, api_url: str | None) -> None:
        super().__init__(api=TelegramAPIServer.from_base(api_url) if api_url else PRODUCTION)
        self._proxied = not (api_url and is_loopback(api_url))

    async def create_session(self) -> ClientSession:
        if self._session is None or self._session.closed:
            connector = TCPConnector(**self._connector_init)
            self._session = ClientSession(connector=connector, trust_env=self._proxied)
        return self._session

    async def close(self) -> None:
        if self._session is not None:
            await self._session.close()
