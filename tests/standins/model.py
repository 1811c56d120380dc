"""A loopback Ollama that says what a test tells it to, and refuses what Ollama refuses."""

import asyncio
import base64
import hashlib
import json
import math
import re
import zlib
from collections import deque

from aiohttp import web

OVERFLOW = "the input length exceeds the context length"


def is_picture(content):
    return content.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"))


def _error(status, text):
    return web.json_response({"error": text}, status=status)


def _tagged(name):
    return name if ":" in name else f"{name}:latest"


async def _send(response, line):
    await response.write((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n")


class ModelServer:
    def __init__(self):
        self.name = "standin:latest"
        self.url = ""
        self.default = "Noted."  # or a function of the request's body
        self.delay = 0.0  # seconds between pieces
        self.characters_per_token = 2.2  # for non-ASCII text; ASCII has 4
        self.tokens_a_picture = 1000
        self.seen = []  # the pictures that reached a model with the capability "vision"
        self.version = "0.24.0"
        self.gpu_share = 1.0
        self.forced_window = None  # it loads every model with this, whatever `num_ctx` says
        self.missing = set()  # paths this server lacks, as Ollama's imitators do
        self.models = {}
        self.library = {}  # name -> bytes, for /api/pull
        self.calls = []  # bodies of /api/chat, on arrival
        self.requests = []  # the path of every request
        self.loads = []  # bodies of /api/generate
        self.embedded = []  # every text sent to /api/embed
        self.synonyms = {}  # word -> the word whose vector it gets
        self.pulls = []
        self.created = []  # bodies of /api/create
        self.blobs = {}
        self.cancelled = 0  # streams that the client dropped
        self.seconds_a_call = 0.0  # if set, it serves one call at a time and each takes this long
        self.in_flight = self.most_in_flight = 0
        self.frozen = False  # it accepts connections and says nothing, like a machine that has lost power
        self._one_at_a_time = asyncio.Lock()
        self._loaded = {}
        self._begun = set()
        self._script = deque()
        self._failures = deque()
        self._hold_after = None
        self._released = asyncio.Event()
        self._port = 0
        self._runner = None
        self.install(self.name)

    def install(self, name, *, size=3 * 10**9, capabilities=("completion",), window=131072, **listed):
        self.models[_tagged(name)] = {
            "size": size,
            "capabilities": list(capabilities),
            "window": window,
            "listed": listed,
        }

    def will_say(self, *texts):
        self._script.extend(texts)

    def will_stream(self, *lines):
        """The next answer is exactly these lines: JSON values, or bytes."""
        self._script.append(list(lines))

    def will_fail(self, status=500, times=1):
        self._failures.extend([status] * times)

    def hold(self, after=0):
        """Every stream sends `after` pieces, then waits for `release`."""
        self._hold_after = after
        self._released.clear()

    def release(self):
        self._hold_after = None
        self._released.set()

    def unload(self):
        self._loaded.clear()

    def tokens(self, text):
        plain = len(text.encode("ascii", "ignore"))
        return math.ceil(plain / 4 + (len(text) - plain) / self.characters_per_token)

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def start(self):
        app = web.Application(middlewares=[self._record], client_max_size=2**28)
        app.add_routes(
            [
                web.get("/api/version", self._version),
                web.get("/api/tags", self._tags),
                web.get("/api/ps", self._ps),
                web.post("/api/show", self._show),
                web.post("/api/chat", self._chat),
                web.post("/api/generate", self._generate),
                web.post("/api/embed", self._embed),
                web.post("/api/pull", self._pull),
                web.head("/api/blobs/{digest}", self._has_blob),
                web.post("/api/blobs/{digest}", self._add_blob),
                web.post("/api/create", self._create),
            ]
        )
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.05, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port).start()
        self._port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self._port}"

    async def stop(self):
        runner, self._runner = self._runner, None
        self.unload()
        if runner:
            await runner.cleanup()

    @web.middleware
    async def _record(self, request, handler):
        self.requests.append(request.path)
        if self.frozen:
            await asyncio.Future()
        if request.path in self.missing:
            raise web.HTTPNotFound(text="404 page not found")
        return await handler(request)

    async def _version(self, _):
        return web.json_response({"version": self.version})

    async def _tags(self, _):
        listed = [
            {"name": name, "model": name, "size": model["size"], **model["listed"]}
            for name, model in self.models.items()
        ]
        return web.json_response({"models": listed})

    async def _ps(self, _):
        loaded = [
            {
                "name": name,
                "model": name,
                "size": self.models[name]["size"],
                "size_vram": int(self.models[name]["size"] * self.gpu_share),
                "context_length": window,
            }
            for name, window in self._loaded.items()
            if name in self.models
        ]
        return web.json_response({"models": loaded})

    async def _show(self, request):
        name = (await request.json())["model"]
        if not (model := self.models.get(_tagged(name))):
            return _error(404, f"model '{name}' not found")
        facts = {"general.architecture": "llama", "llama.context_length": model["window"]}
        return web.json_response({"capabilities": model["capabilities"], "model_info": facts})

    def _load(self, body):
        name = _tagged(body["model"])
        wanted = self.forced_window or body.get("options", {}).get("num_ctx", 4096)
        self._loaded[name] = min(wanted, self.models[name]["window"])
        return self._loaded[name]

    def _refusal(self, body):
        name = body.get("model", "")
        if not (model := self.models.get(_tagged(name))):
            return _error(404, f"model '{name}' not found")
        if "completion" not in model["capabilities"]:
            return _error(400, f'"{name}" does not support chat')
        if "tools" in body:
            return _error(400, f"{name} does not support tools")
        if body.get("think") and "thinking" not in model["capabilities"]:
            return _error(400, f'"{name}" does not support thinking')
        return None

    async def _generate(self, request):
        body = await request.json()
        self.loads.append(body)
        if (refusal := self._refusal(body)) is not None:
            return refusal
        self._load(body)
        return web.json_response(
            {"model": body["model"], "response": "", "done": True, "done_reason": "load"}
        )

    async def _embed(self, request):
        """A text's vector counts its words. While the server is held, it answers nothing."""
        body = await request.json()
        if not (model := self.models.get(_tagged(body["model"]))):
            return _error(404, f"model '{body['model']}' not found")
        if "embedding" not in model["capabilities"]:
            return _error(501, "this model does not support embeddings")
        if self._hold_after is not None:
            await self._released.wait()
        self.embedded += body["input"]
        vectors = [[0] * 512 for _ in body["input"]]
        for vector, text in zip(vectors, body["input"], strict=True):
            vector[0] = 0.1
            for word in re.findall(r"\w{4,}", text.lower()):
                vector[zlib.crc32(self.synonyms.get(word, word).encode()) % 512] += 1
        return web.json_response({"model": body["model"], "embeddings": vectors})

    async def _chat(self, request):
        body = await request.json()
        self.calls.append(body)
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            if self.seconds_a_call:
                async with self._one_at_a_time:
                    await asyncio.sleep(self.seconds_a_call)
            return await self._answer(request, body)
        finally:
            self.in_flight -= 1

    async def _answer(self, request, body):
        if self._failures:
            return _error(self._failures.popleft(), "the model runner has unexpectedly stopped")
        if (refusal := self._refusal(body)) is not None:
            return refusal
        thinks = "thinking" in self.models[_tagged(body["model"])]["capabilities"]
        if thinks and body.get("think") is False and [*map(int, self.version.split("."))] < [0, 31, 2]:
            body.pop("format", None)  # it would apply after a thought, and none comes
        window = self._load(body)
        read = sum(self.tokens(message["content"]) + 4 for message in body["messages"])
        try:
            images = [image for message in body["messages"] for image in message.get("images", [])]
            pictures = [base64.b64decode(image, validate=True) for image in images]
        except ValueError:
            return _error(400, "illegal base64 data at input byte 4")
        if "vision" in self.models[_tagged(body["model"])]["capabilities"]:  # any other ignores them
            if not all(map(is_picture, pictures)):
                return _error(500, "failed to process inputs: image: unknown format")
            self.seen += pictures
            read += self.tokens_a_picture * len(pictures)
        if read > window and body.get("truncate") is False:
            return _error(400, OVERFLOW)
        script = self._script.popleft() if self._script else self.default
        script = script(body) if callable(script) else script
        if isinstance(script, str):
            script = self._lines(body, script, min(read, window))
        return await self._stream(request, script)

    def _lines(self, body, text, read):
        def line(content, **rest):
            return {"model": body["model"], "message": {"role": "assistant", "content": content}, **rest}

        whole = body.get("stream") is False
        pieces = [] if whole else re.findall(r"\s*\S+|\s+", text)
        end = {"done_reason": "stop", "prompt_eval_count": read, "eval_count": self.tokens(text)}
        return [*(line(piece, done=False) for piece in pieces), line(text * whole, done=True, **end)]

    async def _stream(self, request, lines, counted=True):
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        try:
            for sent, line in enumerate(lines):
                if self._hold_after is not None and sent >= min(self._hold_after, len(lines) - 1):
                    await self._released.wait()
                if sent and self.delay:
                    await asyncio.sleep(self.delay)
                await response.prepare(request)
                await _send(response, line)
        except asyncio.CancelledError:
            self.cancelled += counted and self._runner is not None
            raise
        except ConnectionError:
            self.cancelled += counted
        return response

    async def _pull(self, request):
        name = _tagged((await request.json())["model"])
        self.pulls.append(name)
        lines = [{"status": "pulling manifest"}]
        if name not in self.library:
            lines.append({"error": "pull model manifest: file does not exist"})
            return await self._stream(request, lines, counted=False)
        size = self.library[name]
        layer = {"status": "pulling 0123", "digest": "sha256:0123", "total": size}
        if name not in self._begun:
            # A real download outlasts a client that only reads its size, and the next pull continues it.
            self._begun.add(name)
            response = await self._stream(request, [*lines, layer], counted=False)
            await asyncio.sleep(10)
            return response
        lines += [layer, {**layer, "completed": size // 2}, {**layer, "completed": size}]
        response = await self._stream(request, [*lines, {"status": "writing manifest"}], counted=False)
        self.install(name, size=size)
        await _send(response, {"status": "success"})
        return response

    async def _has_blob(self, request):
        return web.Response(status=200 if request.match_info["digest"] in self.blobs else 404)

    async def _add_blob(self, request):
        content = await request.read()
        if request.match_info["digest"] != f"sha256:{hashlib.sha256(content).hexdigest()}":
            return _error(400, "digest mismatch")
        self.blobs[request.match_info["digest"]] = content
        return web.Response(status=201)

    async def _create(self, request):
        body = await request.json()
        self.created.append(body)
        if not body.get("files") or not set(body["files"].values()) <= set(self.blobs):
            return _error(400, "neither 'from' or 'files' was specified")
        self.install(body["model"], size=sum(len(self.blobs[digest]) for digest in body["files"].values()))
        return await self._stream(request, [{"status": "converting model"}, {"status": "success"}], False)
