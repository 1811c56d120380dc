"""Serves the plugins' routes."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from aiohttp import web

from adapters.http import server_at
from bots.settings import Settings
from bots.settings.addresses import split_address
from core.connectors.toolbox import Request, Route
from core.services import Services
from core.texts import Phrase, Refusal

log = logging.getLogger(__name__)


@asynccontextmanager
async def hooks_served(
    settings: Settings, services: Services, say: Callable[[Phrase], None]
) -> AsyncIterator[None]:
    """In the leader alone. Without the port, all else goes on."""
    toolbox = services.toolbox
    async with AsyncExitStack() as stack:
        if routes := {place: partial(_answer, route) for place, route in toolbox.routes.items()}:
            try:
                await stack.enter_async_context(server_at(*split_address(settings.listen)).serving(routes))
            except Refusal as refusal:
                say(refusal.phrase)
                for name in filter(toolbox.routes_of, toolbox.plugins):
                    toolbox.problems[name] = refusal.phrase
                    stack.callback(toolbox.problems.pop, name, None)
        yield


async def _answer(route: Route, request: web.Request) -> web.Response:
    try:
        status, text = await route(Request(request.headers, request.query, await request.read()))
    except Refusal as refusal:  # the cause is not for whoever can reach the port
        log.warning("%s", refusal)
        status, text = 500, "The request failed."
    return web.Response(status=status, text=text)
