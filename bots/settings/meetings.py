"""The meetings' settings."""

from pydantic import Field

from bots.settings.addresses import ListeningOrOff, PublicUrl
from bots.settings.home import HomeSettings


class MeetingSettings(HomeSettings):
    captions_hours: float = Field(
        168,
        gt=0,
        le=87_600,
        description="How long [a meeting's](meetings.md) captions outlive the last of them.",
    )
    captions_listen: ListeningOrOff | None = Field(
        None, description="Where live captions are taken, or `off`. Default: where the web page is served."
    )
    captions_url: PublicUrl | None = Field(
        None,
        description="That listener's public address, for pairing strings. Default: the web page's, or where"
        " it listens.",
    )
