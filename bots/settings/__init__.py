"""Settings, from the environment, `.env` or the data folder. Their descriptions are the docs' reference.

A feature's are in a file here, and what is built from them in the file of the same name in `bots.wiring`.
The two are apart because every subcommand imports this package, and so it must import nothing slow.
"""

from typing import Self

from pydantic import model_validator

from bots.settings.access import AccessSettings
from bots.settings.addresses import split_address
from bots.settings.code import CodeSettings
from bots.settings.conversation import ConversationSettings
from bots.settings.database import DatabaseSettings
from bots.settings.delegation import DelegationSettings
from bots.settings.fetching import FetchSettings
from bots.settings.heartbeat import HeartbeatSettings
from bots.settings.images import ImageSettings
from bots.settings.language import LanguageSettings
from bots.settings.meetings import MeetingSettings
from bots.settings.messengers import MessengerSettings
from bots.settings.models import LanguageModelSettings
from bots.settings.monitoring import MonitoringSettings
from bots.settings.page import PageSettings
from bots.settings.search import SearchSettings
from bots.settings.secrecy import secrets_in
from bots.settings.transcripts import TranscriptSettings
from bots.settings.values import Mismatch
from bots.settings.voice import VoiceSettings


class Settings(  # the reference lists them from the last to the first
    CodeSettings,
    TranscriptSettings,
    MeetingSettings,
    VoiceSettings,
    ImageSettings,
    FetchSettings,
    DelegationSettings,
    HeartbeatSettings,
    MonitoringSettings,
    PageSettings,
    ConversationSettings,
    DatabaseSettings,
    SearchSettings,
    LanguageModelSettings,
    LanguageSettings,
    AccessSettings,
    MessengerSettings,
):
    @model_validator(mode="after")
    def _page_has_its_own_port(self) -> Self:
        page = split_address(self.web_listen)[1] if self.web_listen and self.web_listen != "off" else 0
        is_shared = page and page == split_address(self.listen)[1]
        if is_shared and any(one.is_posted_to for one in self.messengers):
            raise Mismatch(
                "CHANCERY_WEB_LISTEN needs another port than CHANCERY_LISTEN", "CHANCERY_WEB_LISTEN"
            )
        return self

    @property
    def secrets(self) -> list[str]:
        """Every value that must not be shown."""
        derived = [secret for one in self.messengers for secret in one.derived_secrets]
        return secrets_in(self, [self.database, *self.ollama_host]) + derived

    @classmethod
    def variable(cls, field: str) -> str:
        """The environment variable behind a field or its alias."""
        known = cls.model_fields.get(field)
        return (known.alias or f"CHANCERY_{field.upper()}") if known else field
