"""How the Telegram stand-in hands updates over: to a poller, or to a webhook."""

import asyncio
import re
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

from aiohttp import ClientError, ClientSession, ClientTimeout

from tests.standins.telegram_rules import Refusal


@dataclass(eq=False)
class Queued:
    update: dict
    handed_over: bool = False
    retry_at: float = 0.0
    delay: float = 0.02

    @property
    def line(self):
        """A webhook gets each line in order: a chat's messages are one, a person's presses another."""
        message = self.update.get("message") or self.update.get("edited_message")
        if message:
            return message.get("chat", {}).get("id")
        return "other", self.update.get("callback_query", {}).get("from", {}).get("id")


class Updates:
    def __init__(self, changes):
        self.queue = []
        self.allowed = None  # every kind, until the bot says which
        self.webhook = ""
        self.last_error = None
        self.poll = None
        self.polls = 0
        self._changes = changes
        self._posting = None

    @property
    def posting(self):
        return self._posting is not None

    def add(self, update):
        if not self.allowed or set(update) & set(self.allowed):
            self.queue.append(Queued(update))
            self._changes.announce()

    async def get(self, params):
        if self.webhook:
            raise Refusal("Conflict: can't use getUpdates method while webhook is active", 409)
        self.allowed = params.get("allowed_updates", self.allowed)
        offset = int(params.get("offset", 0))
        self.queue = [q for q in self.queue if not (q.handed_over and q.update["update_id"] < offset)]
        self.polls += 1
        self.poll = poll = self.polls
        self._changes.announce()
        try:
            await self._changes.until(lambda: self.queue or self.poll != poll, int(params.get("timeout", 0)))
            if self.poll != poll:
                rival = "setWebhook" if self.webhook else "other getUpdates"
                raise Refusal(f"Conflict: terminated by {rival} request", 409)
        finally:
            if self.poll == poll:
                self.poll = None
        batch = self.queue[: int(params.get("limit", 100))]
        for queued in batch:
            queued.handed_over = True
        return [queued.update for queued in batch]

    async def set_webhook(self, params):
        """Takes plain HTTP on loopback, as a self-hosted server does, and never posts anywhere else."""
        url, secret = urlsplit(params["url"]), params.get("secret_token", "")
        local = url.hostname == "127.0.0.1"
        if not local and url.scheme != "https":
            raise Refusal("bad webhook: An HTTPS URL must be provided for webhook")
        if not local and url.port not in (None, 443, 80, 88, 8443):
            raise Refusal("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443")
        if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", secret):
            raise Refusal("secret token contains unallowed characters")
        await self.delete_webhook(params)
        self.webhook, self.poll = params["url"], None
        self.allowed = params.get("allowed_updates", self.allowed)
        if local:
            self._posting = asyncio.create_task(
                self._post_all(secret, int(params.get("max_connections", 40)))
            )
        self._changes.announce()
        return True

    async def delete_webhook(self, params):
        self.webhook, self.last_error = "", None
        if params.get("drop_pending_updates") == "true":
            self.queue.clear()
        if posting := self._posting:
            self._posting = None
            posting.cancel()
            await asyncio.wait([posting])
        return True

    async def describe_webhook(self, params):
        state = {
            "url": self.webhook,
            "has_custom_certificate": False,
            "pending_update_count": len(self.queue),
        }
        if self.last_error:
            state |= {"last_error_date": int(time.time()), "last_error_message": self.last_error}
        return state

    async def _post_all(self, secret, connections):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        async with ClientSession(headers=headers, timeout=ClientTimeout(60)) as session:
            while True:
                await self._changes.until(lambda: self.queue, None)
                heads = {queued.line: queued for queued in reversed(self.queue)}.values()
                due = [q for q in self.queue if q in heads and q.retry_at <= time.monotonic()]
                await asyncio.gather(*(self._post(session, queued) for queued in due[:connections]))
                if not due:
                    await asyncio.sleep(0.02)

    async def _post(self, session, queued):
        try:
            async with session.post(self.webhook, json=queued.update, allow_redirects=False) as response:
                wrong = f"Wrong response from the webhook: {response.status} {response.reason}"
                error = None if 200 <= response.status < 300 else wrong
        except (ClientError, TimeoutError):
            error = "Connection refused"
        if error:
            self.last_error, queued.retry_at = error, time.monotonic() + queued.delay
            queued.delay = min(queued.delay * 2, 1.0)  # Telegram's own waits go from 2 s to two minutes
        else:
            self.queue.remove(queued)
        self._changes.announce()
