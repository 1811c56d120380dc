"""Calls to Slack, one attempt each, failing with the port's three errors."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import AbstractAsyncContextManager, contextmanager
from functools import cached_property
from typing import Any

from aiohttp import ClientError, ClientResponse, ClientSession, ClientTimeout
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from yarl import URL

from adapters.addresses import proxy_for
from adapters.slack.limits import Limits
from core.delivery.platform import PlatformError, Rejected, Throttled, Unauthorized, Unreachable
from core.events import MAX_FILE_BYTES

# At lower levels the SDK logs whole payloads, response URLs included.
sdk_log = logging.getLogger("adapters.slack.sdk")
sdk_log.setLevel(logging.ERROR)

_CALL_TIMEOUT, _FILE_TIMEOUT = ClientTimeout(total=30), ClientTimeout(total=300)
_SLACK_DOMAINS = (".slack.com", ".slack-gov.com")
_PASSING = {
    "internal_error", "fatal_error", "service_unavailable", "request_timeout", "team_added_to_org",
    "org_login_required",
}  # fmt: skip
_BAD_TOKEN = {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}
_TOO_FAST = {"ratelimited", "rate_limited"}


class Refused(Rejected):
    def __init__(self, code: str) -> None:
        super().__init__(f"Slack: {code}")
        self.code = code


@contextmanager
def platform_errors() -> Iterator[None]:
    """Causes are cut off, since they carry request headers and secret URLs."""
    try:
        yield
    except SlackApiError as error:
        response = error.response
        if isinstance(response, ClientResponse):
            raise Unreachable("Slack: the answer was not JSON") from None
        code = response.data.get("error", "") if isinstance(response.data, dict) else ""
        raise _failure(response.status_code, response.headers, code) from None
    except (ClientError, TimeoutError) as error:
        raise Unreachable(f"Slack: {type(error).__name__}") from None


def _failure(status: int, headers: Mapping[str, str], code: str = "") -> PlatformError:
    if status == 429 or code in _TOO_FAST:
        seconds = headers.get("Retry-After", "")
        return Throttled(int(seconds) if seconds.isdecimal() else 5)
    if status >= 500 or status == 408 or code in _PASSING or (status == 200 and not code):
        return Unreachable(f"Slack: {code or f'HTTP {status}'}")
    if code in _BAD_TOKEN:
        return Unauthorized(f"Slack: {code}")
    return Refused(code or f"HTTP {status}")


class _Client(AsyncWebClient):
    limits: Limits

    async def api_call(self, api_method: str, **arguments: Any) -> AsyncSlackResponse:
        self.limits.spend(api_method)
        try:
            with platform_errors():
                return await super().api_call(api_method, **arguments)
        except Throttled as throttled:
            self.limits.close(api_method, throttled.seconds)
            raise


class Api:
    def __init__(self, token: str, url: str | None) -> None:
        self._token = token
        self.url = (url or AsyncWebClient.BASE_URL).rstrip("/") + "/"
        self.limits = Limits()

    @cached_property
    def _session(self) -> ClientSession:
        return ClientSession(timeout=_CALL_TIMEOUT)

    @cached_property
    def web(self) -> AsyncWebClient:
        # The SDK's own retry after a dropped connection could post a message twice.
        web = _Client(self._token, self.url, session=self._session, retry_handlers=[], logger=sdk_log)
        web.limits = self.limits
        web.proxy = proxy_for(self.url)  # the SDK's own choice ignores NO_PROXY
        return web

    async def upload(self, url: str, content: bytes) -> None:
        with platform_errors():
            async with self._request("POST", url, data=content, timeout=_FILE_TIMEOUT) as response:
                _check(response)

    async def respond(self, url: str, message: dict[str, Any]) -> None:
        with platform_errors():
            async with self._request("POST", self._own(url), json=message) as response:
                _check(response)

    async def download(self, url: str, may_be_html: bool) -> bytes:
        content = bytearray()
        # aiohttp drops this header when a redirect leads to another origin.
        headers = {"Authorization": f"Bearer {self._token}"}
        with platform_errors():
            async with self._request(
                "GET", self._own(url), headers=headers, timeout=_FILE_TIMEOUT
            ) as response:
                _check(response)
                while chunk := await response.content.read(MAX_FILE_BYTES + 1 - len(content)):
                    content += chunk
        is_page = response.content_type == "text/html" and "Content-Disposition" not in response.headers
        if is_page and (not may_be_html or response.history or b"signin_form" in content):
            raise Rejected("Slack: got the sign-in page in place of a file; the app needs files:read")
        return bytes(content)

    async def close(self) -> None:
        await self._session.close()

    def _request(
        self, method: str, url: str | URL, **options: Any
    ) -> AbstractAsyncContextManager[ClientResponse]:
        return self._session.request(method, url, proxy=proxy_for(str(url)), **options)

    def _own(self, address: str) -> URL:
        """A shared file can point anywhere, and the token must not follow it."""
        try:
            url = URL(address)
            is_slack = url.scheme == "https" and f".{url.host}".endswith(_SLACK_DOMAINS)
            if is_slack or url.origin() == URL(self.url).origin():
                return url
        except ValueError:
            pass
        raise Rejected("Slack: the address is not Slack's own")


def _check(response: ClientResponse) -> None:
    if response.status != 200:
        raise _failure(response.status, response.headers)
