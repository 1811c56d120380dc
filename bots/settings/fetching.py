"""The limits of the guarded fetch. A plugin's own settings are declared in the plugin."""

from pydantic import Field

from bots.settings.home import HomeSettings
from bots.settings.values import Words


class FetchSettings(HomeSettings):
    fetch_private: Words = Field(
        (),
        description="Private places that pages and pictures may be fetched from: hosts, `HOST:PORT` or"
        " networks such as `10.0.0.0/8`. Default: none.",
    )
    fetch_mb: float = Field(10, gt=0, description="The most that is fetched from one address.")
    fetch_seconds: float = Field(30, gt=0, description="How long that may take.")
