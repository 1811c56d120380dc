"""Calls `<base>/generate-images`, and fetches the pictures that it names."""

import asyncio
import re
from dataclasses import dataclass

import aiohttp
from yarl import URL

from adapters.addresses import address, is_loopback, proxy_for, web_address
from adapters.fetching import Fetcher
from adapters.images.darkroom import PillowDarkroom
from adapters.json_objects import Json, json_object
from core.images.service import Painted
from core.model.port import ModelFailure, Picture
from core.richtext import excerpt
from core.texts import Phrase, Refusal

PATH = "/generate-images"
MOST_PICTURES = 4
LONGEST_ANSWER = 2**20
LONGEST_ERROR = 300  # characters
CONNECT_SECONDS = 10

_NO_SUCH_METHOD = (404, 405, 501)
# A service that takes both methods but reads the prompt from only one has no code to say so, only wording.
_NO_PROMPT = re.compile(
    r"\bno\W+prompt|\b(?:missing|empty|provide|without)\b.{0,30}\bprompt"
    r"|\bprompt\b.{0,30}\b(?:missing|required|empty|provided)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Answer:
    status: int
    body: Json

    @property
    def urls(self) -> list[str]:
        listed = self.body.get("image_urls") if self.status < 300 else None
        return [url for url in listed if isinstance(url, str) and url] if isinstance(listed, list) else []

    @property
    def error(self) -> str:
        error = self.body.get("error")
        said = error.get("message", error) if isinstance(error, dict) else error
        return excerpt(str(said or ""), LONGEST_ERROR).replace("\0", "").encode(errors="replace").decode()

    @property
    def wants_other_method(self) -> bool:
        """Never after a failure to draw, which asking again might be charged for."""
        if self.urls:
            return False
        if self.status in _NO_SUCH_METHOD:
            return True
        return bool(_NO_PROMPT.search(self.error)) if self.error else self.status in (400, 403, 415, 422)


class ImageService:
    def __init__(self, base: str, seconds: float, fetcher: Fetcher, darkroom: PillowDarkroom) -> None:
        url = URL(base)
        self._url = url.with_path(url.path.rstrip("/").removesuffix(PATH) + PATH, keep_query=True)
        self._host, self._seconds = address(base), seconds
        self._fetcher, self._darkroom = fetcher.trusting(base), darkroom
        self._methods = ("POST", "GET")  # the one that last worked comes first

    async def paint(self, prompt: str) -> Painted:
        try:
            async with asyncio.timeout(self._seconds):
                answer = await self._ask(prompt)
        except aiohttp.ClientError as error:
            is_refused = isinstance(getattr(error, "os_error", None), ConnectionRefusedError)
            detail = getattr(error, "strerror", "") or type(error).__name__
            cause = Phrase("image-refused") if is_refused else detail
            raise ModelFailure("image-unreachable", host=self._host, cause=cause) from error
        except TimeoutError as error:
            raise ModelFailure("image-slow", host=self._host, seconds=self._seconds) from error
        if not answer.urls:
            raise self._failure(answer)
        had = await asyncio.gather(*map(self._picture, answer.urls[:MOST_PICTURES]))
        return Painted(
            [one for one in had if isinstance(one, Picture)], [one for one in had if isinstance(one, Phrase)]
        )

    async def _ask(self, prompt: str) -> _Answer:
        usual, other = self._methods
        timeout = aiohttp.ClientTimeout(connect=CONNECT_SECONDS)
        async with aiohttp.ClientSession(timeout=timeout, proxy=proxy_for(str(self._url))) as session:
            first = await self._call(session, usual, prompt)
            if not first.wants_other_method:
                return first
            second = await self._call(session, other, prompt)
        if second.urls:
            self._methods = (other, usual)
        return first if second.status in _NO_SUCH_METHOD and first.status != 405 else second

    async def _call(self, session: aiohttp.ClientSession, method: str, prompt: str) -> _Answer:
        fields = {"prompt": prompt}
        url, form = (self._url, fields) if method == "POST" else (self._url.update_query(fields), None)
        # A redirect would hand the prompt to a place that no owner has chosen.
        async with session.request(method, url, data=form, allow_redirects=False) as response:
            content = bytearray()
            while piece := await response.content.read(LONGEST_ANSWER - len(content)):
                content += piece
        try:
            return _Answer(response.status, json_object(bytes(content)) or {})
        except RecursionError:
            return _Answer(response.status, {})

    def _failure(self, answer: _Answer) -> Refusal:
        kind = ModelFailure if answer.status == 429 or answer.status >= 500 else Refusal
        if answer.error:
            return kind("image-error", said=answer.error)
        if answer.status >= 300:
            return kind("image-status", host=self._host, status=str(answer.status))
        return kind(
            "image-empty" if answer.body.get("image_urls") == [] else "image-nonsense", host=self._host
        )

    async def _picture(self, named: str) -> Picture | Phrase:
        """Or why it was not had."""
        try:
            url = self._url.join(URL(named.strip()))
            # A service may call itself localhost, or by the address that it listens on.
            is_own = url.host in (self._url.host, "0.0.0.0", "::") or is_loopback(str(url))
            if is_own and (url.scheme, url.port) == (self._url.scheme, self._url.port):
                url = self._url.join(url.relative())
        except ValueError:
            return Phrase("image-bad-address")
        if not web_address(str(url)):
            return Phrase("image-bad-address")
        try:
            fetched = await self._fetcher.get(str(url))
            return await self._darkroom.check(excerpt(url.name) or address(fetched.url), fetched.content)
        except Refusal as refusal:
            return refusal.phrase
