"""Slack's end of HTTP mode: signed posts, of which events are retried and the rest are not."""

import asyncio
import hashlib
import hmac
import json
import socket
import time
from contextlib import suppress
from urllib.parse import urlencode

from aiohttp import ClientError, ClientSession, ClientTimeout

from tests.standins.slack_socket import SocketMode

SIGNING_SECRET = "8f742231b10e8888abcd99aaabbb85a5"


class HttpDelivery(SocketMode):
    def __init__(self, changes):
        super().__init__(changes)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.address = f"127.0.0.1:{free.getsockname()[1]}"

    async def post(self, body, *, secret=SIGNING_SECRET, age=0, headers=None):
        """The status and the text of the answer."""
        stamp = str(int(time.time() - age))
        digest = hmac.new(secret.encode(), f"v0:{stamp}:{body}".encode(), hashlib.sha256).hexdigest()
        kind = "application/json" if body.startswith("{") else "application/x-www-form-urlencoded"
        signed = {
            "X-Slack-Request-Timestamp": stamp,
            "X-Slack-Signature": f"v0={digest}",
            "Content-Type": kind,
        }
        url = f"http://{self.address}/slack/events"
        async with (
            ClientSession(timeout=ClientTimeout(total=self.ack_seconds)) as session,
            session.post(url, data=body.encode(), headers=signed | (headers or {})) as response,
        ):
            return response.status, await response.text()

    async def verify(self, timeout):
        """Waits until the request URL echoes a challenge."""
        async with asyncio.timeout(timeout):
            while True:
                with suppress(ClientError, TimeoutError):
                    status, text = await self.post(
                        json.dumps({"type": "url_verification", "challenge": "3eZbrw"})
                    )
                    if status == 200 and "3eZbrw" in text:
                        return
                await asyncio.sleep(0.05)

    async def _push(self, envelope_id):
        if not (envelope := self.unacknowledged.get(envelope_id)):
            return
        body = json.dumps(envelope.payload)
        if envelope.type != "events_api":
            body = urlencode(envelope.payload if envelope.type == "slash_commands" else {"payload": body})
        headers = {"X-Slack-Retry-Num": str(envelope.attempts)} if envelope.attempts else {}
        envelope.attempts += 1
        with suppress(ClientError, TimeoutError):
            status, text = await self.post(body, headers=headers)
            if status == 200:
                self._forget(
                    envelope_id, json.loads(text) if text.startswith("{") else {"text": text} if text else {}
                )
                return
        if envelope.type == "events_api" and envelope_id not in self._retries:
            self._retries[envelope_id] = asyncio.create_task(self._retry(envelope_id))
