"""The image service's settings."""

from pydantic import Field

from bots.settings.addresses import ServiceUrl
from bots.settings.home import HomeSettings


class ImageSettings(HomeSettings):
    image_url: ServiceUrl | None = Field(
        None, description="The base of the service that `/image` calls, without `/generate-images`."
    )
    image_seconds: float = Field(300, gt=0, description="How long that service may take to answer.")
