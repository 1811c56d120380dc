"""OpenAI, and the servers that speak its protocol: vLLM, llama.cpp and others."""

import re
from collections.abc import AsyncGenerator

import httpx
from pydantic import BaseModel, ValidationError

from adapters.json_objects import Json, json_object
from adapters.models.cloud.base import HostedModel, content_of, ending_of, response_format
from adapters.models.cloud.refusals import Refused
from adapters.models.http import lines_of
from adapters.models.streaming import Piece
from core.model.port import ModelDown, ModelFailure, Request

_THINKING = 8192  # tokens; reasoning counts against the limit, and comes before the first word
_UNTHINKING = re.compile(r"gpt-[34]")  # some of these refuse a limit above 4,096


class _Delta(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    delta: _Delta | None = None
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: object = None


class OpenAIModel(HostedModel):
    def _card(self) -> str:
        # Compatible servers list their models, but few describe one.
        return super()._card() if self._account.company else "models"

    async def sees(self) -> bool | None:
        if (sees := await super().sees()) is not None or self._account.company:
            return sees
        # It may be an Ollama, which drops a text model's pictures under this protocol too.
        root = self._account.url.rstrip("/").removesuffix("/v1")
        try:
            shown = await self._http.post(f"{root}/api/show", json={"model": self._model}, timeout=5)
        except httpx.TimeoutException:  # a busy one must not be left to guess
            raise self._unreachable() from None
        except httpx.HTTPError:
            return None
        able = (json_object(shown.content) or {}).get("capabilities")
        return "vision" in able if shown.is_success and isinstance(able, list) else None

    async def _pieces(self, request: Request, key: str) -> AsyncGenerator[Piece]:
        client = self._client(key)
        try:
            async with client.stream("POST", "chat/completions", json=self._body(request)) as response:
                if not response.is_success:
                    await response.aread()
                    raise Refused(response.status_code, response.text, response.headers)
                ended = False
                async for line in lines_of(response.aiter_bytes()):
                    if not line.startswith(b"data:"):
                        yield Piece()  # a comment, which shows that the server lives
                    elif (data := line[5:].strip()) == b"[DONE]":
                        yield Piece(ending=None if ended else "stop")
                    else:
                        piece = self._piece(data)
                        ended = ended or piece.ending is not None
                        yield piece
        except httpx.HTTPError:
            raise self._unreachable() from None

    def _body(self, request: Request) -> Json:
        body: Json = {
            "model": self._model,
            "messages": [{"role": one.role, "content": content_of(one)} for one in request.messages],
            "stream": True,
            "stream_options": {"include_usage": True},
            **response_format(request),
        }
        if self._account.company:  # OpenAI's reasoning models refuse both of the usual fields
            thinking = 0 if _UNTHINKING.search(self._model) else _THINKING
            return body | {"max_completion_tokens": request.max_tokens + thinking}
        return body | {"max_tokens": request.max_tokens, "temperature": request.temperature}

    def _piece(self, data: bytes) -> Piece:
        try:
            chunk = _Chunk.model_validate_json(data)
        except ValidationError:
            raise ModelFailure("model-garbled") from None
        choice = chunk.choices[0] if chunk.choices else _Choice()
        if chunk.error or choice.finish_reason in ("error", "abort"):
            raise ModelDown("model-broke-off", name=self.name)
        text = (choice.delta or _Delta()).content or ""
        usage = chunk.usage or _Usage()
        return Piece(
            text, ending_of(choice.finish_reason), usage.prompt_tokens or 0, usage.completion_tokens or 0
        )
