"""Small choices remembered for a person, a conversation, a chat or everyone."""

from enum import StrEnum
from typing import Protocol

from core.events import Conversation

EVERYONE = "*"


class Preference(StrEnum):
    LANGUAGE = "language"
    OWNER_CODE = "owner-code"
    MODEL = "model"
    KEY_REPORTED = "key-reported"
    OPEN_DOCUMENT = "open-document"
    LAST_UPLOAD = "last-upload"
    LAST_PICTURES = "last-pictures"
    INTERVIEW = "interview"
    FOCUS = "focus"
    DIGEST_SEEN = "digest-seen"
    DIGEST_SENT = "digest-sent"
    WEB_KEY = "web-key"
    TIME_ZONE = "time-zone"
    LAST_TASK = "last-task"
    LAST_REMINDER = "last-reminder"
    LAST_HYPOTHESIS = "last-hypothesis"


class Preferences(Protocol):
    async def get(self, name: Preference, *scopes: str) -> str | None:
        """The value in the first of the scopes that has one."""

    async def set(self, name: Preference, scope: str, value: str | None) -> None: ...


async def chosen_model(preferences: Preferences, conversation: Conversation) -> str | None:
    return await preferences.get(Preference.MODEL, conversation.whole_chat.key, EVERYONE)
