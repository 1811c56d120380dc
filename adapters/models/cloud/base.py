"""What the providers' models share."""

from abc import abstractmethod
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing
from dataclasses import replace

import httpx

from adapters.addresses import address, is_loopback
from adapters.clients import new_client
from adapters.json_objects import Json, json_object
from adapters.models.cloud.account import Account
from adapters.models.cloud.keys import KeyRing
from adapters.models.cloud.refusals import Refused
from adapters.models.forms import spelled_out
from adapters.models.http import ModelMissing, failure_for, host_name, refuse_if_blind
from adapters.models.names import ModelName
from adapters.models.streaming import Ending, Gate, Piece, StreamingModel
from core.model.port import Answer, ModelBlind, ModelDown, ModelFailure, PromptMessage, Request
from core.texts import Phrase

_BLOCKED = {"content_filter", "safety", "recitation", "blocklist", "prohibited_content", "spii", "language"}
_WINDOW_FIELDS = ("max_context_length", "inputTokenLimit", "max_model_len")  # Mistral, Gemini, vLLM


def ending_of(reason: object) -> Ending | None:
    """Reads any provider's finish reason."""
    reason = str(reason or "").lower()
    if reason in ("", "error", "abort", "finish_reason_unspecified"):
        return None
    if reason in ("length", "model_length", "max_tokens", "continuation"):
        return "length"
    return "blocked" if reason in _BLOCKED else "stop"


def response_format(request: Request) -> Json:
    """The field by which OpenAI, its imitators and Mistral take a schema."""
    if not request.schema:
        return {}
    form = {"name": "answer", "schema": request.schema, "strict": True}
    return {"response_format": {"type": "json_schema", "json_schema": form}}


def content_of(message: PromptMessage) -> str | list[str | Json]:
    """In OpenAI's form, which Mistral shares and Gemini's library converts."""
    if not message.pictures:
        return message.text
    urls = (f"data:{picture.media_type};base64,{picture.base64}" for picture in message.pictures)
    words: list[Json] = [{"type": "text", "text": message.text}] if message.text else []
    return [*words, *({"type": "image_url", "image_url": {"url": url}} for url in urls)]


class HostedModel(StreamingModel):
    def __init__(self, name: ModelName, account: Account, window: int, gate: Gate) -> None:
        super().__init__(str(name), window, gate)
        self._hosts = {host_name(account.url): True}
        self._model = name.model
        self._account = account
        self.in_cloud = bool(account.company) or not is_loopback(account.url)
        self.own_server = not account.company
        self.ring = account.ring or KeyRing([account.key])
        self._clients: dict[str, httpx.AsyncClient] = {}
        self._http = self._client(account.key)

    @property
    def hosts(self) -> Mapping[str, bool]:
        return self._hosts

    async def answer(self, request: Request, on_text: Callable[[str], None], host: str = "") -> Answer:
        if request.has_pictures and await self.sees() is False:
            raise ModelBlind("model-blind", name=self.name)
        try:
            return await super().answer(request, on_text, host)
        except ModelFailure as failure:
            if not request.schema or failure.phrase.name != "model-refused":
                raise
        # Each model takes another subset of JSON Schema, and Gemini does not say that this is the trouble.
        return await super().answer(replace(spelled_out(request), schema=None), on_text, host)

    async def sees(self) -> bool | None:
        """None if the server does not say. Mistral and OpenRouter do; the others refuse the call itself."""
        match await self._facts():
            case {"capabilities": {"vision": bool(sees)}}:
                return sees
            case {"architecture": {"input_modalities": list(kinds)}}:
                return "image" in kinds
        return None

    async def pieces(self, request: Request) -> AsyncGenerator[Piece]:
        """With one key after another, for as long as a refusal concerns only the key."""
        asked = begun = False
        for key in self.ring.for_call(self.name):
            asked = True
            try:
                async with aclosing(self._pieces(request, key.secret)) as pieces:
                    async for piece in pieces:
                        begun = True
                        yield piece
            except Refused as refused:
                if refused.rejects_key:
                    self.ring.drop(key)
                elif refused.denies_model:
                    self.ring.bar(key, self.name)
                elif refused.status == 429:
                    self.ring.rest(key, self.name, refused.retry_after)
                else:
                    refuse_if_blind(request, refused.said, self.name)
                    raise failure_for(refused.status, refused.said, self.name) from None
                if begun:  # another key would start the answer again
                    raise ModelDown("model-broke-off", name=self.name) from None
            else:
                self.ring.accepted(key, self.name)
                return
        raise self.ring.failure(self.name, asked=asked)

    @abstractmethod
    def _pieces(self, request: Request, key: str) -> AsyncGenerator[Piece]:
        """One request, which no library may repeat. Raises Refused or ModelFailure."""

    def _client(self, key: str) -> httpx.AsyncClient:
        if key not in self._clients:
            self._clients[key] = new_client(self._account.url, self._credentials(key))
        return self._clients[key]

    def _credentials(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"} if key else {}

    def _card(self) -> str:
        """The path that describes the model."""
        return f"models/{self._model}"

    def _unreachable(self) -> ModelDown:
        return ModelDown("model-unreachable", name=self.name)

    async def _look_up(self) -> httpx.Response | None:
        """It drops no key: one may be allowed to chat and not to read about models."""
        response = None
        for key in self.ring.free(self.name):
            try:
                response = await self._client(key.secret).get(self._card(), timeout=5)
            except httpx.HTTPError:
                return None
            if response.status_code not in (400, 401, 403, 429):
                break
        return response

    async def check(self) -> None:
        """Raises ModelFailure if the provider itself says that the key or the model is wrong."""
        response = await self._look_up()
        if response is not None and response.status_code in (400, 401, 404):
            failure = failure_for(response.status_code, response.text, self.name)
            # A gateway may serve chat and nothing else: its 404 says nothing about the model.
            named = json_object(response.content) and self._model in response.text
            if named or not isinstance(failure, ModelMissing):
                raise failure

    async def own_window(self) -> int:
        """0 if the server does not say."""
        card = await self._facts()
        return next((card[name] for name in _WINDOW_FIELDS if isinstance(card.get(name), int)), 0)

    async def _facts(self) -> Json:
        response = await self._look_up()
        card = (json_object(response.content) if response and response.is_success else None) or {}
        if isinstance(listed := card.get("data"), list):
            card = next((one for one in listed if isinstance(one, dict) and one.get("id") == self._model), {})
        return card

    async def reachable(self) -> bool:
        response = await self._look_up()
        return response is not None and response.status_code < 500 and response.status_code != 429

    async def describe(self) -> list[Phrase]:
        return [self.whereabouts(), *self.ring.describe(self.name)]

    def whereabouts(self) -> Phrase:
        if self._account.company:
            return Phrase("model-in-cloud", name=self.name, company=self._account.company)
        where = "model-remote" if self.in_cloud else "model-local-server"
        return Phrase(where, name=self.name, address=address(self._account.url))

    async def close(self) -> None:
        for client in self._clients.values():
            await client.aclose()
