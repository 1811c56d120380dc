"""Speech recognition's settings."""

from bots.settings_file import HomeSettings


class VoiceSettings(HomeSettings): ...
