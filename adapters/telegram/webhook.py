"""Takes updates that Telegram posts."""

import asyncio
import hmac
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import unquote, urlsplit

from aiogram import Bot
from aiogram.types import User
from aiohttp import web

from adapters.http import HttpServer
from adapters.telegram.errors import Missing, platform_errors, without_token
from adapters.telegram.incoming import KINDS
from adapters.telegram.intake import LONGEST_DELAY, Intake
from adapters.telegram.menu import Menu
from core.delivery.platform import PlatformError, Receiver, Unauthorized

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
WATCH_SECONDS = 60.0
RETRY_SECONDS = 1.0  # Telegram takes one setWebhook a second


@dataclass(frozen=True)
class Webhook:
    server: HttpServer
    url: str
    secret: str = field(default="", repr=False)


class WebhookIntake(Intake):
    """The webhook is left in place at the end, so Telegram keeps what arrives until the next start."""

    def __init__(self, bot: Bot, menu: Menu, receive: Receiver, webhook: Webhook) -> None:
        super().__init__(bot, menu, receive)
        self._webhook = webhook
        self._secret = webhook.secret or hmac.new(bot.token.encode(), b"webhook", "sha256").hexdigest()
        self._registered = False
        self._taken = 0  # updates since the last look at the webhook's state

    async def _listen(self, me: User) -> None:
        path = unquote(urlsplit(self._webhook.url).path) or "/"
        async with self._webhook.server.serving({("POST", path): partial(self._posted, me)}):
            delay = RETRY_SECONDS
            while True:
                try:
                    await (self._watch() if self._registered else self._register())
                except Unauthorized:
                    raise
                except PlatformError as error:
                    self.report(False)
                    log.error("%s; trying the webhook again in %.0f s", error, delay)
                    await asyncio.sleep(max(delay, getattr(error, "seconds", 0)))
                    delay = min(delay * 2, LONGEST_DELAY)
                else:
                    delay = RETRY_SECONDS
                    await asyncio.sleep(WATCH_SECONDS if self._registered else 0)

    async def _register(self) -> None:
        with platform_errors(self._bot.token):
            # Messages and presses wait in separate queues, so several connections could swap them.
            await self._bot.set_webhook(
                self._webhook.url, max_connections=1, allowed_updates=KINDS, secret_token=self._secret
            )
        self._registered = True
        self.report(True)

    async def _watch(self) -> None:
        """Silence may mean that nobody writes, or that nothing gets through. Only Telegram knows."""
        state = None
        with suppress(Missing), platform_errors(self._bot.token):
            state = await self._bot.get_webhook_info()
        if state is None:
            return  # a server that does not tell may deliver all the same
        stuck = bool(state.pending_update_count and state.last_error_message and not self._taken)
        self._taken, self._registered = 0, state.url == self._webhook.url
        self.report(self._registered and not stuck)
        if not self._registered:
            log.error("Telegram: another program with the same token changed the webhook; setting it again")
        elif stuck:
            cause = without_token(state.last_error_message or "", self._bot.token)
            log.error("Telegram cannot deliver to the webhook: %s", cause)

    async def _posted(self, me: User, request: web.Request) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._secret.encode()):
            raise web.HTTPUnauthorized
        try:
            update = await request.json()
        except ValueError:
            raise web.HTTPBadRequest from None
        if not (isinstance(update, dict) and "update_id" in update):
            raise web.HTTPBadRequest
        taken = await self._take([update], me)
        self.report(taken)
        if not taken:
            raise web.HTTPServiceUnavailable
        self._taken += 1
        return web.Response()
