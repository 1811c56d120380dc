"""RSS and Atom feeds: a source for each, and a tool that reads them."""

from typing import Annotated

from pydantic import BaseModel, Field

from adapters.connectors.kinds import WebAddress
from adapters.plugins.api import Api
from core.texts import Phrase, Refusal


class Settings(BaseModel):
    feeds: dict[str, WebAddress] = Field(description="[Feeds](connectors.md#rss): `name=address,…`.")
    minutes: int = Field(30, ge=1, description="How long a reading of a feed stays fresh.")
    shared: bool = Field(False, description="`on` lets everyone admitted use the feeds, not only owners.")


def setup(api: Api) -> None:
    settings = api.settings(Settings)
    from adapters.connectors.rss.feed import Feed

    feeds, private = {name: Feed(api, name, url) for name, url in settings.feeds.items()}, not settings.shared
    for name, one in feeds.items():
        api.source(
            name, Phrase("about-rss-source", name=name), seconds=settings.minutes * 60, private=private
        )(one.items)

    @api.tool("read", Phrase("about-rss-read"), effect="reads", private=private, roles=["researcher"])
    async def read(
        feed: Annotated[str, Field(json_schema_extra={"enum": list(feeds)})],
        count: Annotated[int, Field(ge=1, le=30)] = 5,
    ) -> str:
        if feed not in feeds:
            raise Refusal("rss-unknown", names=", ".join(feeds))
        return "\n\n".join(item.text for item in (await feeds[feed].items())[:count]) or "It has no entries."
