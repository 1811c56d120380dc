"""Mistral, through langchain-mistralai."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import cast

import httpx
from langchain_core.messages import AIMessageChunk
from langchain_mistralai import ChatMistralAI
from pydantic import SecretStr

from adapters.models.cloud.account import Account
from adapters.models.cloud.base import HostedModel, content_of, ending_of, response_format
from adapters.models.cloud.refusals import Refused
from adapters.models.names import ModelName
from adapters.models.streaming import Gate, Piece
from core.model.port import ModelFailure, Request


class MistralModel(HostedModel):
    def __init__(self, name: ModelName, account: Account, window: int, gate: Gate) -> None:
        super().__init__(name, account, window, gate)
        # Our own client has no read limit; the library's would give up after 120 s.
        self._chat = ChatMistralAI(
            model_name=name.model,
            api_key=SecretStr(account.key),
            base_url=account.url,
            async_client=self._http,
            max_retries=1,
        )

    async def _pieces(self, request: Request, key: str) -> AsyncGenerator[Piece]:
        stream = self._chat.model_copy(update={"async_client": self._client(key)}).astream(
            [(message.role, content_of(message)) for message in request.messages],
            max_tokens=request.max_tokens,
            temperature=request.temperature,
            **response_format(request),
        )
        try:
            async with aclosing(cast(AsyncGenerator[AIMessageChunk], stream)) as chunks:
                async for chunk in chunks:
                    read = chunk.usage_metadata["input_tokens"] if chunk.usage_metadata else 0
                    written = chunk.usage_metadata["output_tokens"] if chunk.usage_metadata else 0
                    yield Piece(
                        str(chunk.text),
                        ending_of(chunk.response_metadata.get("finish_reason")),
                        read,
                        written,
                    )
        except httpx.HTTPStatusError as error:
            raise Refused(error.response.status_code, error.response.text, error.response.headers) from None
        except httpx.HTTPError:
            raise self._unreachable() from None
        except (ValueError, KeyError, TypeError, AttributeError):  # the library trusts each event's shape
            raise ModelFailure("model-garbled") from None

    async def close(self) -> None:
        self._chat.client.close()
        await super().close()
