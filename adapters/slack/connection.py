"""Keeps a Socket Mode connection open."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from slack_bolt.adapter.socket_mode.async_internals import run_async_bolt_app, send_async_response
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.async_client import AsyncBaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest

from adapters.addresses import proxy_for
from adapters.slack.api import Api, platform_errors, sdk_log
from core.delivery.platform import Throttled, Unreachable

log = logging.getLogger(__name__)

CONNECT_SECONDS, CHECK_SECONDS = 10, 0.25
FIRST_DELAY, LONGEST_DELAY = 0.1, 30.0


class _OneConnection(SocketModeClient):
    """Left to reconnect by itself, the SDK retries a spent URL or a revoked token for ever."""

    ended = False

    async def connect_to_new_endpoint(self, force: bool = False) -> None:
        self.ended = True


async def stay_connected(api: Api, app_token: str, app: AsyncApp, note: Callable[[bool], None]) -> None:
    """`note` is told whenever the connection is made or lost."""
    delay = FIRST_DELAY
    while True:
        started = monotonic()
        try:
            await _serve(api, app_token, app, note)
        except Throttled as error:
            await asyncio.sleep(error.seconds)
        except Unreachable as error:
            log.warning("%s; connecting again", error)
        if monotonic() - started > LONGEST_DELAY:
            delay = FIRST_DELAY
        await asyncio.sleep(delay)
        delay = min(delay * 2, LONGEST_DELAY)


async def _serve(api: Api, app_token: str, app: AsyncApp, note: Callable[[bool], None]) -> None:
    async def dispatch(client: AsyncBaseSocketModeClient, request: SocketModeRequest) -> None:
        response = await run_async_bolt_app(app, request)
        with suppress(ConnectionError):  # Slack sends the event again, and the inbox knows it
            await send_async_response(client, request, response, 0)

    url = (await api.web.apps_connections_open(app_token=app_token))["url"]
    client = _OneConnection(app_token, sdk_log, api.web)
    client.wss_uri = url
    client.proxy = proxy_for(url.replace("ws", "http", 1))
    client.socket_mode_request_listeners.append(dispatch)
    try:
        with platform_errors():
            async with asyncio.timeout(CONNECT_SECONDS):
                await client.connect()  # type: ignore[no-untyped-call]
        note(True)
        # The SDK has no signal for a connection that drops without a closing frame.
        while not client.ended and await client.is_connected():  # noqa: ASYNC110
            await asyncio.sleep(CHECK_SECONDS)
    finally:
        note(False)
        await client.close()  # type: ignore[no-untyped-call]
