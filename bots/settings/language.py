"""The terminal's language, and the time zone."""

import os
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, Field
from tzlocal import get_localzone_name

from bots.settings.home import HomeSettings
from core.texts import Refusal


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, OSError) as error:
        raise ValueError(f"{name!r} is not a time zone such as Europe/Berlin") from error


def _local_zone() -> str:
    try:
        return get_localzone_name() or "UTC"
    except ZoneInfoNotFoundError:
        return "UTC"


def _local_language() -> Literal["ru"] | None:
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    return "ru" if locale.startswith("ru") else None


class LanguageSettings(HomeSettings):
    language: Literal["en", "ru"] | None = Field(
        default_factory=_local_language,
        description="The terminal's language, `en` or `ru`. Default: the locale's.",
    )
    time_zone: Annotated[str, AfterValidator(_zone)] = Field(
        default_factory=_local_zone,
        description="For digests and reminders that name no zone. Default: the machine's.",
    )


class _Language(HomeSettings):
    language: str | None = Field(default_factory=_local_language)


def terminal_language() -> str:
    """For commands that need no other setting, and so must not fail on one."""
    try:
        language = _Language().language
    except (Refusal, OSError, ValueError, RuntimeError):
        language = os.environ.get("CHANCERY_LANGUAGE") or _local_language()
    return "ru" if language == "ru" else "en"
