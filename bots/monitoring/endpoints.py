"""Serves `/health`, `/healthz` and `/metrics`."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web

from adapters.http import HttpServer
from bots.monitoring.health import Monitor
from bots.monitoring.metrics import CONTENT_TYPE, exposition
from bots.settings import Settings
from bots.settings.addresses import http_url
from core.services import Services
from core.texts import Phrase, Refusal


@asynccontextmanager
async def monitored(
    settings: Settings, services: Services, say: Callable[[Phrase], None]
) -> AsyncIterator[str | None]:
    """Yields the endpoints' base URL; None if they are off, or the bot has to do without them."""
    if (address := settings.health_address) is None:
        yield None
        return
    monitor, server, url = Monitor(services, settings.home), HttpServer(*address), None

    async def health(_: web.Request) -> web.Response:
        found = await monitor.health()
        return web.json_response(found.as_json(), status=503 if found.status == "failing" else 200)

    async def metrics(_: web.Request) -> web.Response:
        body = exposition(services.tally, await monitor.health())
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE})

    pages = {"/health": health, "/healthz": health, "/metrics": metrics}
    routes = {(method, path): page for path, page in pages.items() for method in ("GET", "HEAD")}
    async with AsyncExitStack() as stack:
        stack.push_async_callback(monitor.close)
        try:
            await stack.enter_async_context(server.serving(routes))
        except Refusal as refusal:
            say(Phrase("health-not-served", cause=refusal.phrase))
        else:
            url = http_url(server.host, server.port)
            say(Phrase("health-served", url=url))
        yield url
