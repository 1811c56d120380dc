"""A page's own text, without its menus and scripts."""

import asyncio
import re
from datetime import datetime, timedelta
from pkgutil import resolve_name
from typing import Annotated

from yarl import URL

from adapters.addresses import address
from adapters.children import ChildFailed, Children
from adapters.connectors.reading import DOCUMENTS, Part, part_of, text_of
from adapters.fetching import Fetched
from adapters.plugins.api import Api
from core.texts import Refusal

KEPT_PAGES, KEPT_FOR = 8, timedelta(hours=1)
SMALL_PAGE = 256 * 2**10  # a thread is done with it about as soon as a process would have started

_ACCEPT = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
_HTML = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html|head|body)\b", re.IGNORECASE)
_EXTRACT = "adapters.connectors.web.extracting:extracted"


class Pages:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._children = Children(__name__, at_once=2, megabytes=1024)
        self._kept: dict[tuple[str, bool], tuple[datetime, str]] = {}  # so that parts are of one reading

    async def read(
        self, url: str, part: Part = 1, links: Annotated[bool, "keep the links' addresses"] = False
    ) -> str:
        url = url.strip() if "://" in url else f"https://{url.strip()}"
        now = self._api.now()
        kept = self._kept.pop((url, links), None)
        if part == 1 or not kept or now - kept[0] > KEPT_FOR:
            kept = now, await self._text(await self._api.fetch(url, _ACCEPT), links)
        self._kept[url, links] = kept
        if len(self._kept) > KEPT_PAGES:
            del self._kept[next(iter(self._kept))]
        return part_of(kept[1], part)

    async def _text(self, page: Fetched, links: bool) -> str:
        name = URL(page.url).name or address(page.url)
        is_html = page.media_type in ("text/html", "application/xhtml+xml") or _HTML.match(page.content)
        if is_html and not page.content.startswith(DOCUMENTS):
            text = await self._extracted(name, page, links)
        else:
            text = await text_of(self._api, name, page.content, page.charset)
        if not text.strip():
            raise Refusal("web-read-empty", host=address(page.url))
        return text

    async def _extracted(self, name: str, page: Fetched, links: bool) -> str:
        arguments = name, page.url, page.content, page.charset, links
        if len(page.content) <= SMALL_PAGE:
            return str(await asyncio.to_thread(lambda: resolve_name(_EXTRACT)(*arguments)))
        try:
            return str(await self._children.call(_EXTRACT, *arguments, seconds=120))
        except ChildFailed:
            raise Refusal("web-read-heavy", host=address(page.url)) from None
