"""Slack's end of Socket Mode: envelopes out, acknowledgements in."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass
from uuid import uuid4

from aiohttp import WSMsgType, web


@dataclass
class Envelope:
    type: str
    payload: dict
    attempts: int = 0


class SocketMode:
    """Events are retried until acknowledged. Commands and clicks wait for a socket, but go out only once."""

    def __init__(self, changes):
        self.ack_seconds = 3
        self.sockets = []
        self.unacknowledged = {}
        self.answers = []  # each command or interaction, with what its acknowledgement held
        self._changes = changes
        self._tickets = set()
        self._retries = {}

    def issue_ticket(self):
        self._tickets.add(ticket := uuid4().hex)
        return ticket

    async def deliver(self, kind, payload):
        self.unacknowledged[envelope_id := uuid4().hex] = Envelope(kind, payload)
        await self._push(envelope_id)

    async def disconnect(self, politely=True):
        for socket, transport in list(self.sockets):
            if politely:
                await socket.send_json({"type": "disconnect", "reason": "refresh_requested"})
            else:
                transport.abort()
        self.sockets.clear()

    def stop(self):
        for retry in self._retries.values():
            retry.cancel()

    async def serve(self, request):
        if request.match_info["ticket"] not in self._tickets:
            raise web.HTTPForbidden
        self._tickets.remove(request.match_info["ticket"])
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello", "num_connections": len(self.sockets) + 1})
        self.sockets.append(connection := (socket, request.transport))
        try:
            for envelope_id in list(self.unacknowledged):
                await self._push(envelope_id)
            self._changes.announce()
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    ack = json.loads(frame.data)
                    self._forget(ack["envelope_id"], ack.get("payload", {}))
        finally:
            with suppress(ValueError):
                self.sockets.remove(connection)
        return socket

    def _forget(self, envelope_id, answer):
        envelope = self.unacknowledged.pop(envelope_id, None)
        if envelope and envelope.type != "events_api":
            self.answers.append((envelope.payload, answer))
        if retry := self._retries.pop(envelope_id, None):
            retry.cancel()
        self._changes.announce()

    async def _push(self, envelope_id):
        envelope = self.unacknowledged.get(envelope_id)
        if not envelope or not self.sockets or (envelope.attempts and envelope.type != "events_api"):
            return
        frame = {"envelope_id": envelope_id, "type": envelope.type, "payload": envelope.payload}
        frame["accepts_response_payload"] = envelope.type != "events_api"
        if envelope.type == "events_api":
            frame |= {
                "retry_attempt": envelope.attempts,
                "retry_reason": "timeout" if envelope.attempts else "",
            }
            if envelope_id not in self._retries:
                self._retries[envelope_id] = asyncio.create_task(self._retry(envelope_id))
        envelope.attempts += 1
        with suppress(ConnectionError):
            await self.sockets[-1][0].send_json(frame)

    async def _retry(self, envelope_id):
        for _ in range(3):
            await asyncio.sleep(self.ack_seconds)
            await self._push(envelope_id)
