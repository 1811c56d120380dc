"""Meet's and Graph's settings."""

from bots.settings_file import HomeSettings


class TranscriptSettings(HomeSettings): ...
