"""The web page."""

from pydantic import Field

from bots.settings.addresses import ListeningOrOff, PublicUrl
from bots.settings.home import HomeSettings

DEFAULT_ADDRESS = "127.0.0.1:8765"


class PageSettings(HomeSettings):
    web_listen: ListeningOrOff | None = Field(
        None,
        description=f"Where [the web page](web.md) is served, or `off`. Default: `{DEFAULT_ADDRESS}`, or any"
        " free port if that is taken and no public address is set.",
    )
    web_url: PublicUrl | None = Field(
        None, description="The web page's public address, for links. Default: where it listens."
    )
