"""Takes payloads that Slack posts."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp
from slack_sdk.signature import SignatureVerifier

from adapters.http import HttpServer
from adapters.slack.manifest import REQUEST_PATH
from core.delivery.platform import Unauthorized

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class HttpMode:
    server: HttpServer
    signing_secret: str = field(repr=False)


async def serve(mode: HttpMode, app: AsyncApp, note: Callable[[bool], None]) -> None:
    """Until cancelled. `note` is told when requests begin and cease to be taken."""
    if not mode.signing_secret.strip():
        raise Unauthorized("Slack: neither SLACK_APP_TOKEN nor SLACK_SIGNING_SECRET is set")
    verifier, warned = SignatureVerifier(mode.signing_secret.strip()), False

    async def handle(request: web.Request) -> web.StreamResponse:
        nonlocal warned
        if not verifier.is_valid_request(await request.read(), request.headers):
            if not warned:  # once, since anybody can post here
                log.warning("A request was not signed by Slack; check SLACK_SIGNING_SECRET and the clock")
            warned = True
            raise web.HTTPUnauthorized
        try:
            parsed = await to_bolt_request(request)
        except (ValueError, LookupError, AttributeError, TypeError):
            raise web.HTTPBadRequest from None
        return await to_aiohttp_response(await app.async_dispatch(parsed))

    async with mode.server.serving({("POST", REQUEST_PATH): handle}):
        note(True)
        try:
            await asyncio.Event().wait()
        finally:
            note(False)
