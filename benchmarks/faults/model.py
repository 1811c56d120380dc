"""The stand-in model: its answer to each request is known in advance, and so is the trouble on the way."""

import asyncio
import json
from collections import Counter
from contextlib import suppress

import psycopg
from aiohttp import web

from benchmarks.faults.evidence import query
from benchmarks.faults.plan import Kind, Trouble, newest_mark, wording
from tests.standins.messenger import hang_up
from tests.standins.model import ModelServer

SILENCE = 3  # seconds, for CHANCERY_MODEL_TIMEOUT
PIECES = 4
SLOW_PIECE = 0.3  # seconds; enough for a preview to be shown and then edited


class UnreliableModel(ModelServer):
    def __init__(self, host, requests):
        super().__init__()
        self.calls_for = Counter()  # by request
        self._host = host
        self._troubled = set()
        self._planned = {request.number: request for request in requests}

    async def _chat(self, http):
        prompt = (await http.json())["messages"][-1]["content"]
        request = self._planned.get(newest_mark(prompt))
        if request is None or "Write notes" in prompt:
            return await self._say(http, ["They", "talked."])
        self.calls_for[request.number] += 1
        if request.kind is Kind.KILLS:
            self._host.kill_caller(http, "kill -9 by the poisoned message")
            return hang_up(http)
        trouble = self._trouble(request)
        if trouble in (Trouble.ERROR, Trouble.OUTAGE):
            self._note(request)
            return web.json_response({"error": "the model runner has unexpectedly stopped"}, status=500)
        return await self._say(http, request.answer or wording(request).split(), trouble and request)

    def _trouble(self, request):
        if request.trouble is Trouble.OUTAGE:
            retried = "SELECT CAST(event AS text) FROM inbox WHERE retries > 0 AND state != 'finished'"
            with suppress(psycopg.OperationalError):  # it is being restarted
                if any(
                    newest_mark(event) == request.number for (event,) in query(self._host.database, retried)
                ):
                    return None
            return Trouble.OUTAGE
        return None if request in self._troubled else request.trouble

    def _note(self, request):
        self._troubled.add(request)
        self._host.struck[request.trouble] += 1

    async def _say(self, http, words, troubled=None):
        async def send(text, **more):
            line = {"model": self.name, "message": {"role": "assistant", "content": text}, "done": False}
            await response.write(json.dumps(line | more).encode() + b"\n")

        trouble = troubled and troubled.trouble
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        try:
            await response.prepare(http)
            for piece in range(PIECES):
                if trouble and piece == PIECES // 2:
                    self._note(troubled)
                    if trouble is Trouble.DIES:
                        return hang_up(http)
                    await asyncio.sleep(100 * SILENCE if trouble is Trouble.STALLS else 0)
                part = words[piece * len(words) // PIECES : (piece + 1) * len(words) // PIECES]
                await send("".join(f"{word} " for word in part))
                await asyncio.sleep(SLOW_PIECE if trouble else 0)
            await send("", done=True, done_reason="stop")
        except ConnectionError:
            pass  # the process was killed
        return response
