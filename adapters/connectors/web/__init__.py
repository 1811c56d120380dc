"""Web pages, and search through a SearXNG server."""

from typing import TYPE_CHECKING

from pydantic import BaseModel, Field

from adapters.connectors.kinds import WebAddress
from core.texts import Phrase

if TYPE_CHECKING:  # the child process imports this package, and has no use for the rest of the bot
    from adapters.plugins.api import Api


class Settings(BaseModel):
    read: bool | None = Field(
        None, description="`on` lets sub-agents [read web pages](connectors.md#web). Default: with search."
    )
    search_url: WebAddress | None = Field(None, description="The address of a SearXNG server.")


def setup(api: "Api") -> None:
    settings = api.settings(Settings)
    if settings.search_url:
        from adapters.connectors.web.search import SearXNG

        about = Phrase("about-web-search")
        search = api.tool("search", about, effect="asks", private=False, roles=["researcher"])
        search(SearXNG(api, settings.search_url).search)
    if settings.read or (settings.read is None and settings.search_url):
        from adapters.connectors.web.pages import Pages

        about = Phrase("about-web-read")
        api.tool("read", about, effect="asks", private=False, roles=["researcher"], seconds=240)(
            Pages(api).read
        )
