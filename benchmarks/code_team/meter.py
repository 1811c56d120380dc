"""A loopback proxy before Ollama: the one place where every contender's calls and tokens are counted."""

import json
import time
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass

import aiohttp
from aiohttp import web


@dataclass(frozen=True)
class Call:
    read: int  # tokens, as Ollama counts them
    written: int
    seconds: float
    cut_off: bool


class Meter:
    """CrewAI speaks OpenAI's protocol, which cannot set the window. So its calls are recast as ours are."""

    def __init__(self, session, ollama, window, transcript):
        self.url = ""
        self.calls = []
        self._session, self._ollama, self._window, self._transcript = session, ollama, window, transcript

    async def forward(self, request):
        body, started = await request.read(), time.monotonic()
        async with self._session.request(request.method, self._ollama + request.path, data=body) as answer:
            response = web.StreamResponse(status=answer.status, headers={"Content-Type": answer.content_type})
            await response.prepare(request)
            lines = []
            async for line in answer.content:
                if request.path == "/api/chat" and answer.ok:
                    lines.append(json.loads(line))
                    if lines[-1].get("done"):  # before the client hears the end, and hangs up
                        self._note(json.loads(body), lines, started)
                await response.write(line)
            return response

    async def recast(self, request):
        asked = await request.json()
        text, call = await self.ask(
            asked["model"],
            asked["messages"],
            asked["max_tokens"],
            asked["temperature"],
            asked.get("response_format", {}).get("json_schema", {}).get("schema"),
        )
        choice = {"index": 0, "message": {"role": "assistant", "content": text}}
        return web.json_response(
            {
                "id": str(len(self.calls)),
                "object": "chat.completion",
                "created": int(time.time()),
                "model": asked["model"],
                "choices": [choice | {"finish_reason": "length" if call.cut_off else "stop"}],
                "usage": {
                    "prompt_tokens": call.read,
                    "completion_tokens": call.written,
                    "total_tokens": call.read + call.written,
                },
            }
        )

    async def ask(self, model, messages, limit, temperature, schema=None):
        options = {"num_ctx": self._window, "num_predict": limit, "temperature": temperature}
        body = {"model": model, "messages": messages, "options": options, "format": schema}
        body |= {"stream": False, "truncate": False, "shift": False, "think": False, "keep_alive": "24h"}
        started = time.monotonic()
        async with self._session.post(f"{self._ollama}/api/chat", json=body, raise_for_status=True) as answer:
            lines = [json.loads(line) async for line in answer.content]
        return self._note(body, lines, started)

    def _note(self, body, lines, started):
        text, end = "".join(line["message"]["content"] for line in lines), lines[-1]
        seconds, cut_off = time.monotonic() - started, end.get("done_reason") == "length"
        call = Call(end.get("prompt_eval_count", 0), end.get("eval_count", 0), seconds, cut_off)
        self.calls.append(call)
        if self._transcript:
            with self._transcript.open("a", encoding="utf-8") as file:
                print(json.dumps({"messages": body["messages"], "answer": text} | asdict(call)), file=file)
        return text, call


@asynccontextmanager
async def metering(ollama, window, transcript=None):
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(), read_bufsize=2**20) as session:
        meter = Meter(session, ollama, window, transcript)
        app = web.Application()
        app.add_routes(
            [web.post("/v1/chat/completions", meter.recast), web.route("*", "/api/{rest:.*}", meter.forward)]
        )
        runner = web.AppRunner(app, handler_cancellation=True, access_log=None)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            meter.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
            yield meter
        finally:
            await runner.cleanup()
