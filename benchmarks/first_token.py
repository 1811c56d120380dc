"""Time to the first token on a real Ollama, through the product: cached, cold, and beside a drafting job.

    python -m benchmarks.first_token OLLAMA_URL MODEL

The time runs from the person's message to the model's first word. The model is unloaded once on the way.
"""

import asyncio
import json
import random
import sys
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp
from aiohttp import web

from benchmarks.conversation import prose
from tests.core.drafting.support import outline
from tests.harness import environment, eventually, running
from tests.standins.telegram import TelegramServer

TURNS = 20
MESSAGE = 160  # characters
ANSWER, DRAFT = 16, 200  # tokens; a small model would ramble on for minutes
PATIENCE = 600
MARK = "Question"


@dataclass
class Seen:
    body: dict
    first_word: float | None = None
    ended: bool = False

    @property
    def is_turn(self):
        return self.body["messages"][-1]["content"].startswith(MARK)


class Tap:
    """Passes everything on to Ollama, shortens the answers, and notes when each begins."""

    def __init__(self, ollama):
        self.calls = []
        self._ollama = ollama

    @asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._pass_on)
        runner = web.AppRunner(app, handler_cancellation=True, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        try:
            yield f"http://127.0.0.1:{runner.addresses[0][1]}"
        finally:
            await runner.cleanup()

    async def _pass_on(self, request):
        body = await request.json() if request.can_read_body else None
        seen = Seen(body)
        if request.path == "/api/chat":
            body["options"]["num_predict"] = ANSWER if seen.is_turn else DRAFT
            self.calls.append(seen)
        try:
            async with self._ollama.request(request.method, request.path, json=body) as source:
                response = web.StreamResponse(status=source.status)
                with suppress(ConnectionError):
                    await response.prepare(request)
                    async for chunk in source.content.iter_any():
                        seen.first_word = seen.first_word or time.monotonic()
                        await response.write(chunk)
                return response
        finally:
            seen.ended = True


async def read_cold(ollama, body):
    """The same prompt, to a model that is loaded but has read nothing."""
    loading = {name: body[name] for name in ("model", "keep_alive", "shift", "options")}
    for request in ({"model": body["model"], "keep_alive": 0}, loading):
        async with ollama.post("/api/generate", json=request, raise_for_status=True) as response:
            await response.read()
        await asyncio.sleep(1)
    started = time.monotonic()
    async with ollama.post("/api/chat", json=body, raise_for_status=True) as response:
        lines = [(time.monotonic() - started, line) async for line in response.content]
    return lines[0][0], json.loads(lines[-1][1]).get("prompt_eval_count")


async def converse(tap, telegram):
    chance, chat, drafter = random.Random(1), telegram.private(1), telegram.private(2)

    async def turn():
        before, text = len(tap.calls), f"{MARK}: {prose(chance, 'English', MESSAGE)}?"
        started = time.monotonic()
        await chat.say(text)
        await eventually(lambda: any(one.is_turn and one.ended for one in tap.calls[before:]), PATIENCE)
        seen = next(one for one in tap.calls[before:] if one.is_turn)
        await asyncio.sleep(0.3)
        return seen.first_word - started, seen.body

    for _ in range(TURNS):
        cached, body = await turn()
    await drafter.upload("plan.md", outline(*(f"Duties of party {n}" for n in range(1, 21))), "/import")
    await drafter.ask("/draft all", "has started")

    async def job_is(writing):
        def is_so(call):
            return not call.is_turn and not call.ended and bool(call.first_word) == writing

        await eventually(lambda: is_so(tap.calls[-1]), PATIENCE)

    beside = {}
    await job_is(writing=True)
    beside["the job is writing"] = (await turn())[0]
    beside["straight after that answer"] = (await turn())[0]
    await job_is(writing=False)
    beside["the job has just begun to read"] = (await turn())[0]
    await job_is(writing=True)
    beside["the job is writing again"] = (await turn())[0]
    return cached, beside, body


async def main(url, model):
    with tempfile.TemporaryDirectory() as folder:
        async with aiohttp.ClientSession(url, timeout=aiohttp.ClientTimeout()) as ollama:
            tap = Tap(ollama)
            async with tap.serving() as tapped, TelegramServer() as telegram:
                settings = {"OLLAMA_HOST": tapped, "CHANCERY_MODEL": f"ollama:{model}", "CHANCERY_ALLOW": "*"}
                async with running(environment(Path(folder, "home"), None, telegram, **settings), "run"):
                    await telegram.connected()
                    cached, beside, body = await converse(tap, telegram)
            cold, tokens = await read_cold(ollama, body)
    print(f"Turn {TURNS}, {tokens} tokens: {cached:.2f} s; read cold: {cold:.2f} s")
    print(f"Cached against cold: {cold / cached:.1f} times faster (target: 10)")
    for moment, seconds in beside.items():
        print(f"Beside a job, {moment}: {seconds:.2f} s, {seconds / cold:.2f} of a cold read")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    asyncio.run(main(*sys.argv[1:]))
