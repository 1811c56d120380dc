"""The stand-in messengers, made unreliable, with a note of each call that showed something."""

import time
from collections import defaultdict
from contextvars import ContextVar

from aiohttp import web

from benchmarks.faults.evidence import Call
from benchmarks.faults.plan import deck
from tests.standins.messenger import hang_up
from tests.standins.slack import SlackServer
from tests.standins.telegram import TelegramServer

THROTTLED, ERROR, DROPPED = "429", "5xx", "connection dropped"
ERROR_AFTER, DROPPED_AFTER = (
    "5xx after the message was taken",
    "connection dropped after the message was taken",
)
CALL_FAULTS = (THROTTLED, ERROR, DROPPED, ERROR_AFTER, DROPPED_AFTER)

_call = ContextVar("call")


class Unreliable:
    def __init__(self, host, chance, sound_calls):
        """Each fault strikes once for every `sound_calls` that pass."""
        super().__init__()
        self.calls_for = defaultdict(list)  # by message
        self._host, self._chance = host, chance
        self._before = deck(chance, [THROTTLED, ERROR, DROPPED] + [None] * sound_calls)
        self._after = deck(chance, [ERROR_AFTER, DROPPED_AFTER] + [None] * sound_calls)

    def open(self, place):
        chat = self.group(place.group, place.user, place.thread) if place.group else self.private(place.user)
        room = chat.room

        def show(message):
            if shown := _call.get(None):
                call, messages = shown
                self.calls_for[message].append(call)
                messages.append(message)
            type(room).show(room, message)

        room.show = show
        return chat

    def _routes(self):
        return [
            web.route(one.method, prefix + one.path, self._failing(one.handler))
            for one in super()._routes()
            for prefix in ("", "/life/{life}")
        ]

    def _failing(self, handler):
        async def handle(request):
            if "Upgrade" in request.headers:
                return await handler(request)
            call, shown = Call(time.monotonic(), self._host.life_behind(request)), []
            if not self._host.calm and (fault := next(self._before)):
                await request.read()
                return self._strike(request, fault)
            _call.set((call, shown))
            response = await handler(request)
            if shown and not self._host.calm and (fault := next(self._after)):
                call.answer_lost = True
                return self._strike(request, fault)
            return response

        return handle

    def _strike(self, request, fault):
        self._host.struck[fault] += 1
        if fault == THROTTLED:
            return self._throttled(self._chance.choice([1, 1, 2]))
        if fault in (DROPPED, DROPPED_AFTER):
            return hang_up(request)
        status = self._chance.choice([500, 502, 503, 504])
        return web.Response(status=status, text="<html>Try later</html>", content_type="text/html")


class UnreliableTelegram(Unreliable, TelegramServer):
    def _throttled(self, seconds):
        body = {"ok": False, "error_code": 429, "description": f"Too Many Requests: retry after {seconds}"}
        return web.json_response(body | {"parameters": {"retry_after": seconds}}, status=429)


class UnreliableSlack(Unreliable, SlackServer):
    def _throttled(self, seconds):
        body = {"ok": False, "error": "ratelimited"}
        return web.json_response(body, status=429, headers={"Retry-After": str(seconds)})
