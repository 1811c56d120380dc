"""The image service's settings."""

from typing import Annotated

from pydantic import AfterValidator, Field

from adapters.models.http import web_address
from bots.settings_file import HomeSettings


def _base(url: str) -> str:
    if not web_address(url):
        raise ValueError("it should look like http://localhost:5000")
    return url


class ImageSettings(HomeSettings):
    image_url: Annotated[str, AfterValidator(_base)] | None = Field(
        None, description="The base of the service that `/image` calls, without `/generate-images`."
    )
    image_seconds: float = Field(300, gt=0, description="How long that service may take to answer.")
