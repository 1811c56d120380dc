"""SearXNG's JSON API."""

import re

from pydantic import BaseModel, ValidationError
from yarl import URL

from adapters.addresses import address
from adapters.plugins.api import Api
from core.richtext import excerpt
from core.texts import Refusal

MOST_RESULTS = 8

_HINTS = {"403": "searxng-no-json", "429": "searxng-limiter"}
# SearXNG takes `<50` for a time limit, `:tax` for a language and `!news` for an engine. `!!` redirects.
_MARK = re.compile(r"(?<!\S)[<:](?=\S)")


class _Result(BaseModel):
    url: str | None = None
    title: str | None = None
    content: str | None = None


class _Infobox(BaseModel):
    id: str | None = None  # its address
    infobox: str | None = None  # its title
    content: str | None = None


class _Answer(BaseModel):
    results: list[_Result]
    infoboxes: list[_Infobox] = []  # as SearXNG is shipped, Wikipedia's article comes only as one
    unresponsive_engines: list[list[object]] = []  # each one's name and trouble


class SearXNG:
    def __init__(self, api: Api, url: str) -> None:
        given = URL(url)
        path = given.path.rstrip("/").removesuffix("/search") + "/search"
        self._api, self._url, self._host = api, given.with_path(path, keep_query=True), address(url)

    async def search(self, query: str) -> str:
        if not (words := " ".join(word.lstrip("!") for word in query.split()).strip()):
            raise Refusal("searxng-no-query")
        answer = await self._ask(_MARK.sub(r"\g<0> ", words))
        boxed = [_Result(url=one.id, title=one.infobox, content=one.content) for one in answer.infoboxes]
        by_address = {one.url: one for one in (*boxed[:1], *answer.results) if one.url}
        results = list(by_address.values())[:MOST_RESULTS]
        if not results and answer.unresponsive_engines:
            cause = "; ".join(": ".join(map(str, engine)) for engine in answer.unresponsive_engines)
            raise Refusal("searxng-engines", cause=excerpt(cause, 300))
        lines = (
            f"{number}. {excerpt(one.title or '', 120)}\n{one.url}\n{excerpt(one.content or '', 200)}".strip()
            for number, one in enumerate(results, 1)
        )
        return "\n\n".join(lines) or "Nothing was found."

    async def _ask(self, words: str) -> _Answer:
        try:
            fetched = await self._api.fetch(str(self._url.update_query(q=words, format="json")), trusted=True)
        except Refusal as refusal:
            if hint := _HINTS.get(str(refusal.phrase.arguments.get("status"))):
                raise Refusal(hint, host=self._host) from refusal
            raise
        try:
            return _Answer.model_validate_json(fetched.content)
        except ValidationError as error:
            raise Refusal("searxng-other", host=self._host) from error
