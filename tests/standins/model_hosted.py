"""Loopback Hugging Face, Mistral, Gemini and OpenAI, refusing what the real ones refuse."""

import asyncio
import base64
import hashlib
import json
import re

from aiohttp import web

from tests.standins.model import is_picture

_GOOGLE = "type.googleapis.com/google.rpc"


def _is_strict(node):
    """Whether OpenAI's strict mode, and Mistral's, take the schema."""
    fields = node.get("properties", {})
    is_closed = node.get("additionalProperties") is False and set(node.get("required", ())) == set(fields)
    parts = [*fields.values(), *node.get("anyOf", ()), *filter(None, [node.get("items")])]
    is_known = not node.keys() & {"allOf", "not", "if", "uniqueItems"}
    return is_known and (is_closed or node.get("type") != "object") and all(map(_is_strict, parts))


class _Server:
    async def __aenter__(self):
        app = web.Application(client_max_size=20 * 2**20)
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.05, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def stop(self):
        if self._runner.addresses:
            await self._runner.cleanup()


class HubServer(_Server):
    def __init__(self):
        self.repositories = {}
        self.ranges = []  # where each download of the weights began
        self.stall_after = None  # bytes
        self.damaged = False

    def publish(self, name, template="<|im_start|>{{ role }}", weights="model.safetensors"):
        self.repositories[name] = {
            "config.json": b"{}",
            "tokenizer_config.json": json.dumps({"chat_template": template}).encode(),
            weights: bytes(range(256)) * 4000,
        }

    def routes(self):
        return [
            web.get("/api/models/{name:.+}", self._info),
            web.get("/{name:[^/]+/[^/]+}/resolve/{revision}/{file}", self._file),
        ]

    async def _info(self, request):
        if not (files := self.repositories.get(request.match_info["name"])):
            raise web.HTTPUnauthorized  # the hub does not tell a missing repository from a private one
        return web.json_response({"sha": "a" * 40, "siblings": [{"rfilename": name} for name in files]})

    async def _file(self, request):
        content = self.repositories[request.match_info["name"]][request.match_info["file"]]
        headers = {"ETag": f'"{hashlib.sha256(content).hexdigest()}"'}
        if request.method == "HEAD" or request.match_info["file"].endswith(".json"):
            return web.Response(body=content, headers=headers)
        start = request.http_range.start or 0
        self.ranges.append(start)
        response = web.StreamResponse(status=206 if start else 200, headers=headers)
        response.content_length = len(content) - start
        await response.prepare(request)
        await response.write((content[::-1] if self.damaged else content)[start : self.stall_after])
        if self.stall_after:
            await asyncio.Event().wait()
        return response


class CloudServer(_Server):
    """Mistral and OpenAI under /v1, Gemini under /v1beta."""

    key = "secret-key-123"
    model = "large"

    def __init__(self):
        self.calls = []
        self.pieces = ["Hello", " there."]
        self.ending = "stop"  # or "length", "blocked", "dropped", "garbage", "hang", or Gemini's "OTHER"
        self.failure = None  # (status, message)
        self.cancelled = 0
        self.card = {}  # what else it says of the model
        self.blind = None  # (status, message) for a request with pictures
        self.seen = []  # pictures
        self.keys = {self.key}
        self.limited = {}  # key -> what it names as the wait: seconds, a date, or None
        self.denied = set()  # keys that may not use the model
        self.used = []  # the key of each call
        self.counts = True  # whether it reports tokens
        self.takes_schemas = True  # Gemini has an unpublished limit on their size, and some models take none
        self.reasoning = 0  # tokens that it spends first, as OpenAI's reasoning models do

    def routes(self):
        return [
            web.post("/v1/chat/completions", self._completions),
            web.get("/v1/models", self._list),
            web.get("/v1/models/{model}", self._card),
            web.post("/v1beta/models/{model}:streamGenerateContent", self._gemini),
            web.get("/v1beta/models/{model}", self._card),
        ]

    def _refusal(self, request, model, roles=("user",), pictures=(), schema=None):
        google = request.headers.get("x-goog-api-key")
        key = google or request.headers.get("Authorization", "").removeprefix("Bearer ")
        details, headers = [], {}
        if request.method == "POST":
            self.used.append(key)
        if key not in self.keys:
            status, message = 400 if google else 401, f"API key not valid: {key}"
            details = [{"@type": f"{_GOOGLE}.ErrorInfo", "reason": "API_KEY_INVALID"}]
        elif key in self.denied and request.method == "POST":
            status, message = 403, f"Project `proj_1` does not have access to model `{model}`"
        elif key in self.limited and request.method == "POST":  # reading about a model has no such limit
            status, message, wait = 429, "You exceeded your current quota", self.limited[key]
            if google and isinstance(wait, int):
                details = [{"@type": f"{_GOOGLE}.RetryInfo", "retryDelay": f"{wait}.000000s"}]
            elif wait is not None:
                headers = {"Retry-After": str(wait)}
        elif model != self.model:
            status, message = 404, f"The model {model} is not found"
        elif roles[-1] != "user" or "system" in roles[1:]:
            status, message = 400, "invalid_request_message_order"
        elif self.failure:
            status, message = self.failure
        elif schema and not (self.takes_schemas and (google or _is_strict(schema))):
            status, message = 400, "Request contains an invalid argument."
        elif not all(map(is_picture, pictures)):
            status, message = 400, "Unable to process input image"
        elif pictures and self.blind:
            status, message = self.blind
        else:
            self.seen += pictures
            return None
        error = {"code": status, "message": message, **({"details": details} if google else {})}
        return web.json_response({"error": error}, status=status, headers=headers)

    async def _card(self, request):
        refusal = self._refusal(request, request.match_info["model"])
        return web.json_response({"id": self.model, **self.card}) if refusal is None else refusal

    async def _list(self, request):
        refusal = self._refusal(request, self.model)
        return web.json_response({"data": [{"id": self.model, **self.card}]}) if refusal is None else refusal

    async def _completions(self, request):
        self.calls.append(body := await request.json())
        roles = [message["role"] for message in body["messages"]]
        parts = [
            part for one in body["messages"] if isinstance(one["content"], list) for part in one["content"]
        ]
        urls = [part["image_url"]["url"] for part in parts if part["type"] != "text"]
        pictures = [base64.b64decode(re.fullmatch(r"data:image/\w+;base64,(.+)", url)[1]) for url in urls]
        schema = body.get("response_format", {}).get("json_schema", {}).get("schema")
        if (refusal := self._refusal(request, body["model"], roles, pictures, schema)) is not None:
            return refusal
        if self.reasoning and body.keys() & {"max_tokens", "temperature"}:
            return web.json_response({"error": {"code": "unsupported_parameter"}}, status=400)

        def chunk(text, reason=None, **rest):
            choice = {"index": 0, "delta": {"role": "assistant", "content": text}, "finish_reason": reason}
            return json.dumps({"id": "1", "model": self.model, "choices": [choice], **rest})

        usage = {"prompt_tokens": 12, "completion_tokens": 3, "total_tokens": 15}
        usage, reason = usage if self.counts else None, self.ending.replace("blocked", "content_filter")
        if self.reasoning and body["max_completion_tokens"] <= self.reasoning:
            return await self._stream(request, [], [chunk("", "length"), "[DONE]"])
        if "stream_options" in body:
            end = [chunk("", reason), json.dumps({"choices": [], "usage": usage})]
        else:  # Mistral
            end = [chunk("", reason, usage=usage)]
        return await self._stream(request, map(chunk, self.pieces), [*end, "[DONE]"])

    async def _gemini(self, request):
        self.calls.append(body := await request.json())
        roles = [content["role"] for content in body["contents"]]
        blobs = [
            part["inlineData"] for one in body["contents"] for part in one["parts"] if "text" not in part
        ]
        pictures = [base64.urlsafe_b64decode(blob["data"]) for blob in blobs]
        model, schema = request.match_info["model"], body["generationConfig"].get("responseJsonSchema")
        if (refusal := self._refusal(request, model, roles, pictures, schema)) is not None:
            return refusal
        if self.ending == "blocked":
            return await self._stream(request, [], ['{"promptFeedback": {"blockReason": "SAFETY"}}'])

        def chunk(text, **rest):
            candidate = {"content": {"role": "model", "parts": [{"text": text}]}, **rest}
            read = 12 if rest else 13  # the last chunk corrects the count
            usage = {"promptTokenCount": read, "candidatesTokenCount": 3, "totalTokenCount": read + 3}
            return json.dumps({"candidates": [candidate], "usageMetadata": usage})

        end = chunk("", finishReason=self.ending.replace("length", "max_tokens").upper())
        return await self._stream(request, map(chunk, self.pieces), [end])

    async def _stream(self, request, events, end):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        for event in [*events, *{"dropped": [], "hang": [], "garbage": ["{not json"]}.get(self.ending, end)]:
            await response.write(f"data: {event}\n\n".encode())
        if self.ending == "hang":
            try:
                await asyncio.Event().wait()
            finally:
                self.cancelled += 1
        return response
