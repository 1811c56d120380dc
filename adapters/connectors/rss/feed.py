"""One feed, downloaded again only if its server says that it has changed."""

import asyncio
import hashlib
import io
import time
from collections.abc import Sequence
from typing import Any

from yarl import URL

from adapters.fetching import Fetched
from adapters.plugins.api import Api
from core.connectors.toolbox import Item, Priority
from core.richtext import excerpt
from core.texts import Refusal

MOST_ENTRIES = 100
NOT_MODIFIED = 304

_ACCEPT = {"Accept": "application/atom+xml,application/rss+xml,application/xml;q=0.9,*/*;q=0.5"}
_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class Feed:
    def __init__(self, api: Api, name: str, url: str) -> None:
        self._api, self._name, self._url = api, name, url
        self._conditions: dict[str, str] = {}
        self._items: Sequence[Item] = ()

    async def items(self) -> Sequence[Item]:
        """The newest first."""
        fetched = await self._api.fetch(self._url, _ACCEPT | self._conditions, trusted=True)
        if fetched.status != NOT_MODIFIED:
            self._items = await asyncio.to_thread(self._parsed, fetched)
            given = fetched.headers
            self._conditions = {asked: given[name] for name, asked in _CONDITIONS.items() if name in given}
        return self._items

    def _parsed(self, fetched: Fetched) -> list[Item]:
        import feedparser

        base = str(URL(fetched.url).with_user(None).with_query(None))  # links must not carry its secrets
        # Servers call feeds all sorts of things. Given the location too, it would change ids on a move.
        headers = {"content-type": f"application/xml; charset={fetched.charset or ''}"}
        # As a stream: anything else it would first try as a file's name.
        feed = feedparser.parse(io.BytesIO(fetched.content), response_headers=headers)
        entries = [entry for entry in feed.entries if any(map(entry.get, ("title", "summary", "link")))]
        if not entries and (feed.bozo or not feed.get("version")):
            raise Refusal("rss-not-a-feed", name=self._name)
        entries.sort(key=lambda entry: _date(entry) or (), reverse=True)
        return [_item(entry, base) for entry in entries[:MOST_ENTRIES]]


def _date(entry: Any) -> time.struct_time | None:
    found: time.struct_time | None = dict.get(entry, "published_parsed") or dict.get(entry, "updated_parsed")
    return found


def _item(entry: Any, base: str) -> Item:
    title, summary = _words(entry, "title", 200), _words(entry, "summary", 400)
    link = entry.get("link", "") if not entry.get("guidislink") or "://" in entry.get("link", "") else ""
    key = entry.get("id") or hashlib.sha256(f"{link}\n{title or summary}".encode()).hexdigest()
    date = time.strftime("%Y-%m-%d", when) if (when := _date(entry)) else ""
    lines = (title, " ".join(filter(None, (date, link and _absolute(base, link)))), summary)
    return Item(key, "\n".join(filter(None, dict.fromkeys(lines))), Priority.LOW)


def _absolute(base: str, link: str) -> str:
    try:
        return link if "://" in link else str(URL(base).join(URL(link)))
    except ValueError:
        return ""


def _words(entry: Any, field: str, longest: int) -> str:
    import lxml.html

    text = entry.get(field, "")
    if text.strip() and entry.get(f"{field}_detail", {}).get("type") != "text/plain":
        tree = lxml.html.fragment_fromstring(text, create_parent=True)
        for block in tree.iter("p", "br", "div", "li", "td", "h1", "h2", "h3", "h4"):
            block.tail = " " + (block.tail or "")
        text = tree.text_content()
    return excerpt(" ".join(text.split()), longest)
