"""The images' settings."""

from bots.settings_file import HomeSettings


class ImageSettings(HomeSettings): ...
