"""The code team's settings."""

from bots.settings_file import HomeSettings


class CodeSettings(HomeSettings):
    pass
