"""Gemini, through langchain-google-genai."""

import json
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import cast

import aiohttp
import httpx
from google.genai.errors import APIError
from langchain_core.messages import AIMessageChunk
from langchain_google_genai import ChatGoogleGenerativeAI
from langchain_google_genai.chat_models import ChatGoogleGenerativeAIError

from adapters.models.cloud.account import Account
from adapters.models.cloud.base import HostedModel, content_of, ending_of
from adapters.models.cloud.refusals import Refused
from adapters.models.names import ModelName
from adapters.models.streaming import Ending, Gate, Piece
from core.model.port import ModelFailure, Request

_THINKING = 4096  # tokens; Gemini's reasoning counts against the limit and cannot always be turned off


class GeminiModel(HostedModel):
    def __init__(self, name: ModelName, account: Account, window: int, gate: Gate) -> None:
        super().__init__(name, account, window, gate)
        self._model = name.model.removeprefix("models/")
        self._chat = ChatGoogleGenerativeAI(
            model=self._model, api_key=account.key, base_url=account.url, vertexai=False, retries=1
        )

    def _credentials(self, key: str) -> dict[str, str]:
        return {"x-goog-api-key": key}

    def _card(self) -> str:
        return f"v1beta/models/{self._model}"

    async def _pieces(self, request: Request, key: str) -> AsyncGenerator[Piece]:
        # The library has no temperature for Gemini 3 and later, and prints a warning if some are given one.
        sampling = {} if self._chat.temperature is None else {"temperature": request.temperature}
        stream = self._chat.astream(
            [(message.role, content_of(message)) for message in request.messages],
            generation_config={"max_output_tokens": request.max_tokens + _THINKING, **sampling},
            response_mime_type="application/json" if request.schema else None,
            response_json_schema=request.schema,
            http_options={"headers": self._credentials(key)},
        )
        read = written = 0
        try:
            async with aclosing(cast(AsyncGenerator[AIMessageChunk], stream)) as chunks:
                async for chunk in chunks:
                    if usage := chunk.usage_metadata:  # differences from the last, which may be negative
                        read, written = read + usage["input_tokens"], written + usage["output_tokens"]
                    yield Piece(str(chunk.text), _ending(chunk), read, written)
        except (APIError, ChatGoogleGenerativeAIError) as error:
            cause = error if isinstance(error, APIError) else error.__cause__
            if isinstance(cause, APIError):
                raise _refused(cause) from None
            raise self._unreachable() from None
        except (httpx.HTTPError, aiohttp.ClientError, ConnectionError):
            raise self._unreachable() from None
        except (ValueError, KeyError, TypeError, AttributeError):  # the library trusts each event's shape
            raise ModelFailure("model-garbled") from None

    async def close(self) -> None:
        await self._chat.aclose()
        await super().close()


def _refused(error: APIError) -> Refused:
    said = json.dumps(error.details, default=str)
    return Refused(error.code, said, getattr(error.response, "headers", None) or {})


def _ending(chunk: AIMessageChunk) -> Ending | None:
    facts = chunk.response_metadata
    if (facts.get("prompt_feedback") or {}).get("block_reason"):
        return "blocked"
    ending = ending_of(reason := facts.get("finish_reason"))
    # Its many other reasons, such as OTHER and MALFORMED_RESPONSE, leave the answer unfinished.
    return None if ending == "stop" and reason != "STOP" else ending
