"""A page's own text, without its menus and scripts."""

import asyncio
import re
from copy import deepcopy
from datetime import datetime, timedelta
from typing import Annotated, Any

from yarl import URL

from adapters.connectors.reading import DOCUMENTS, Part, decoded, part_of, text_of
from adapters.fetching import Fetched
from adapters.models.http import address
from adapters.plugins.api import Api
from core.richtext import excerpt
from core.texts import Refusal

KEPT_PAGES, KEPT_FOR = 8, timedelta(hours=1)
SAMPLED_HEADINGS = 50

_ACCEPT = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
_HTML = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html|head|body)\b", re.IGNORECASE)
_DECLARED = re.compile(
    rb"<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)\s*=\s*[\"']?([\w-]+)", re.IGNORECASE
)
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")


class Pages:
    def __init__(self, api: Api) -> None:
        self._api = api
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
            text = await asyncio.to_thread(_extracted, name, page, links)
        else:
            text = await text_of(self._api, name, page.content, page.charset)
        if not text.strip():
            raise Refusal("web-read-empty", host=address(page.url))
        return text


def _extracted(name: str, page: Fetched, links: bool) -> str:
    import lxml.html
    import trafilatura

    declared = _DECLARED.search(page.content[:16384])
    html = decoded(name, page.content, page.charset, declared[1].decode() if declared else None)
    # Given as a tree, since trafilatura refuses a page that leaves out its optional tags.
    parser = lxml.html.HTMLParser(remove_comments=True, remove_pis=True)
    if (tree := lxml.etree.fromstring(_XML_DECLARATION.sub("", html) or " ", parser)) is None:
        return ""
    title = excerpt(tree.findtext(".//title") or "", 200)
    tree.make_links_absolute(page.url, handle_failures="ignore")
    lxml.etree.strip_elements(tree, "head", "script", "style", "nav", "aside", "footer", with_tail=False)
    headings = [" ".join(one.text_content().split()) for one in tree.iter("h1", "h2", "h3", "h4")]
    whole = _lines(deepcopy(tree))
    text = trafilatura.extract(
        tree, output_format="markdown", favor_recall=True, include_comments=False, include_links=links
    )
    # In a flat page it may keep only the paragraphs, and a law without its articles' numbers misleads.
    sample = headings[:SAMPLED_HEADINGS]
    if len(sample) > 2 and 2 * sum(heading in (text or "") for heading in sample) < len(sample):
        text = whole
    return f"{title}\n\n{text}" if text and title not in text[:300] else text or ""


def _lines(tree: Any) -> str:
    for block in tree.iter("p", "br", "div", "li", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6"):
        block.tail = (" " if block.tag in ("td", "th") else "\n") + (block.tail or "")
    return "\n".join(filter(None, (" ".join(line.split()) for line in tree.text_content().splitlines())))
