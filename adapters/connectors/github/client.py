"""GitHub's REST API, through gidgethub. Whatever goes wrong becomes a Refusal."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import aclosing
from typing import Any, TypeVar

import aiohttp
from gidgethub import GitHubException, HTTPException, RedirectionException
from gidgethub.abc import GitHubAPI
from pydantic import BaseModel
from yarl import URL

from adapters.addresses import address, proxy_for
from adapters.connectors.github.records import Repository
from core.connectors.toolbox import Unfinished
from core.richtext import excerpt
from core.texts import Refusal

T = TypeVar("T")
Record = TypeVar("Record", bound=BaseModel)

PAGE = 100
_SECONDS = 30
_MOST_MEGABYTES = 32
_SECONDARY_REST = 60  # what GitHub asks for when it names no time


class Client:
    def __init__(self, url: str, token: str | None) -> None:
        self._url, self._token, self._host = url, token, address(url)
        self._moved: dict[str, str] = {}
        self._resting_until = 0.0

    async def get(self, repo: str, path: str, shape: type[Record]) -> Record:
        return await self._call(repo, path, lambda api, url: _as(shape, api.getitem(url)))

    async def some(self, repo: str, path: str, shape: type[Record], most: int) -> list[Record]:
        async def collect(api: GitHubAPI, url: str) -> list[Record]:
            found = []
            async with aclosing(api.getiter(url)) as entries:
                async for entry in entries:
                    found.append(shape.model_validate(entry))
                    if len(found) == most:
                        break
            return found

        return await self._call(repo, path, collect)

    async def post(self, repo: str, path: str, shape: type[Record], **data: str) -> Record:
        return await self._call(
            repo, path, lambda api, url: _as(shape, api.post(url, data=data)), writes=True
        )

    async def _call(
        self, repo: str, path: str, request: Callable[[GitHubAPI, str], Awaitable[T]], writes: bool = False
    ) -> T:
        if self._resting_until > time.time():
            raise self._limited()
        timeout = aiohttp.ClientTimeout(total=_SECONDS, sock_connect=10)
        try:
            async with aiohttp.ClientSession(timeout=timeout, proxy=proxy_for(self._url)) as session:
                api = _Confined(session, self._url, self._token)
                try:
                    return await request(api, f"/repos/{self._moved.get(repo, repo)}/{path}")
                except RedirectionException:
                    await self._relocate(api, repo)
                    return await request(api, f"/repos/{self._moved[repo]}/{path}")
        except (GitHubException, aiohttp.ClientError, TimeoutError, ValueError, TypeError) as error:
            refusal = self._refusal(error, repo, path)
            if writes and _may_have_arrived(error):
                raise Unfinished("account-unsure", cause=refusal.phrase) from error
            raise refusal from error

    async def _relocate(self, api: GitHubAPI, repo: str) -> None:
        """Follows a repository that has moved, but not an issue that has gone to another one."""
        try:
            await api.getitem(f"/repos/{self._moved.get(repo, repo)}")
        except RedirectionException as moved:
            new = await _as(Repository, api.getitem(moved.headers.get("location", "")))
            self._moved[repo] = new.full_name
        else:
            raise Refusal("github-transferred", repo=repo)

    def _refusal(self, error: Exception, repo: str, path: str) -> Refusal:
        if isinstance(error, TimeoutError):
            return Refusal("fetch-slow", host=self._host, seconds=_SECONDS)
        if isinstance(error, aiohttp.ClientError):
            cause = getattr(error, "strerror", "") or type(error).__name__
            return Refusal("fetch-unreachable", host=self._host, cause=cause)
        if not isinstance(error, HTTPException):
            return Refusal("account-nonsense", host=self._host, protocol="GitHub REST")
        status = error.status_code
        if status in (403, 429) and (seconds := _rest(error)):
            self._resting_until = time.time() + seconds
            return self._limited()
        if status == 401:
            return Refusal("github-token")
        if status == 404:
            return Refusal("github-missing", place=f"{repo}/{path.partition('?')[0]}")
        if status in (403, 410, 422, 451):
            return Refusal("account-refused", host=self._host, said=excerpt(str(error), 300))
        return Refusal("fetch-status", host=self._host, status=str(status.value))

    def _limited(self) -> Refusal:
        return Refusal("github-limited", minutes=math.ceil((self._resting_until - time.time()) / 60))


class _Confined(GitHubAPI):
    """Keeps the token to its own server, wherever a link or a redirect points."""

    def __init__(self, session: aiohttp.ClientSession, url: str, token: str | None) -> None:
        super().__init__("Chancery", oauth_token=token, base_url=url)
        self._session = session

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def _request(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes = b""
    ) -> tuple[int, Mapping[str, str], bytes]:
        """Despite its name, this is the method that gidgethub asks a subclass for."""
        host = address(self.base_url)
        if URL(url).origin() != URL(self.base_url).origin():
            raise Refusal("github-elsewhere", host=host)
        sent = self._session.request(method, url, headers=headers, data=body, allow_redirects=False)
        async with sent as response:
            content = bytearray()
            async for piece in response.content.iter_chunked(2**16):
                content += piece
                if len(content) > _MOST_MEGABYTES * 2**20:
                    raise Refusal("fetch-large", host=host, megabytes=_MOST_MEGABYTES)
            return response.status, response.headers, bytes(content)


async def _as(shape: type[Record], answer: Awaitable[Any]) -> Record:
    return shape.model_validate(await answer)


def _rest(error: HTTPException) -> float:
    """The seconds that a rate limit asks for. A secondary one may differ from any other 403 only in words."""
    after, reset = error.headers.get("retry-after", ""), error.headers.get("x-ratelimit-reset", "")
    if after.isdecimal():
        return max(int(after), 1)
    if error.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(int(reset) - time.time(), 1)
    return _SECONDARY_REST if error.status_code == 429 or "rate limit" in str(error).lower() else 0


def _may_have_arrived(error: Exception) -> bool:
    if isinstance(error, HTTPException):
        return error.status_code >= 500
    return not isinstance(error, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError)
