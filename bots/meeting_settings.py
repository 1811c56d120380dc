"""The meetings' settings."""

from bots.settings_file import HomeSettings


class MeetingSettings(HomeSettings): ...
