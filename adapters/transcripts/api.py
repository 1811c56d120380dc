"""Signed requests to Meet's or Graph's API."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from urllib.parse import quote, urlencode

import httpx
from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from adapters.exchange import Answered, client_for
from adapters.transcripts.accounts import Account
from adapters.transcripts.asking import Shape, ask, shaped
from adapters.transcripts.tokens import Tokens
from core.texts import Refusal

_MOST_PAGES = 1000  # a day of speech fills a tenth of them


class Resource(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


@dataclass(frozen=True)
class Api:
    account: Account
    tokens: Tokens
    client: httpx.AsyncClient
    explain: Callable[[Answered], Refusal | None]  # the errors that this service alone has

    def url(self, path: str, query: Mapping[str, str] | None = None) -> str:
        """Spaces are written as %20, since a plus sign is not one in OData."""
        tail = f"?{urlencode(query, safe='$', quote_via=quote)}" if query else ""
        return f"{self.account.api_url}/{path}{tail}"

    async def get(self, url: str, accept: str = "application/json") -> Answered:
        service, token = self.account.service, ""
        if _origin(url) != _origin(self.account.api_url):
            raise Refusal("transcript-elsewhere", service=service)
        for _ in range(2):  # a token can be revoked before its time
            token = await self.tokens.valid(refused=token)
            headers = {"Authorization": f"Bearer {token}", "Accept": accept}
            answer = await ask(service, self.client, "GET", url, headers=headers)
            if answer.status != 401:
                break
        if answer.status != 200:
            name = "transcript-unauthorized" if answer.status == 401 else "transcript-refused"
            raise self.explain(answer) or Refusal(
                name, service=service, prefix=self.account.prefix, status=str(answer.status)
            )
        return answer

    async def pages(
        self, url: str, shape: type[Shape], following: Callable[[Shape], str | None]
    ) -> list[Shape]:
        """`following` gives the address of the page after this one, if there is one."""
        pages, seen = [], {url}
        while True:
            pages.append(shaped(self.account.service, shape, await self.get(url)))
            if not (link := following(pages[-1])):
                return pages
            if link in seen or len(pages) == _MOST_PAGES:
                raise Refusal("transcript-garbled", service=self.account.service)
            seen.add(url := link)


@asynccontextmanager
async def opened(
    account: Account, tokens: Tokens, explain: Callable[[Answered], Refusal | None]
) -> AsyncIterator[Api]:
    async with await client_for(account.api_url) as client:
        yield Api(account, tokens, client, explain)


def _origin(url: str) -> tuple[str, str, int | None] | None:
    """As read by the client that would connect to it."""
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL:
        return None
    return parsed.scheme, parsed.host, parsed.port
