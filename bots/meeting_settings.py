"""The meetings' settings."""

from typing import Annotated

from pydantic import AfterValidator, Field

from bots.setting_types import address_or_off, public_url
from bots.settings_file import HomeSettings


class MeetingSettings(HomeSettings):
    captions_hours: float = Field(
        168,
        gt=0,
        le=87_600,
        description="How long [a meeting's](meetings.md) captions outlive the last of them.",
    )
    captions_listen: Annotated[str, AfterValidator(address_or_off)] | None = Field(
        None, description="Where live captions are taken, or `off`. Default: where the web page is served."
    )
    captions_url: Annotated[str, AfterValidator(public_url)] | None = Field(
        None,
        description="That listener's public address, for pairing strings. Default: the web page's, or where"
        " it listens.",
    )
