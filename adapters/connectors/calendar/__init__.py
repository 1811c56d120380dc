"""Calendars in the iCalendar format, from addresses or files. They are only read."""

from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field, SecretStr

from core.connectors.toolbox import Effect
from core.texts import Phrase

if TYPE_CHECKING:  # the child process imports this package, and has no use for the rest of the bot
    from adapters.plugins.api import Api

_POLL_SECONDS = 300


class Settings(BaseModel):
    urls: dict[str, SecretStr] = Field(
        min_length=1, description="`name=place,…`: an http, https or webcal address, or a file."
    )
    soon_minutes: int = Field(60, ge=1, le=10080, description="How long before its start an event is news.")


def setup(api: "Api") -> None:
    settings = api.settings(Settings)
    from adapters.connectors.calendar.calendars import Calendars

    calendars = Calendars(api, {name: place.get_secret_value() for name, place in settings.urls.items()})

    @api.tool(
        "agenda",
        Phrase("about-calendar-agenda"),
        effect=Effect.READS,
        roles=("researcher", "archivist"),
        seconds=120,
    )
    async def agenda(
        day: Annotated[str, "YYYY-MM-DD"] = "", days: Annotated[int, Field(ge=1, le=366)] = 7, words: str = ""
    ) -> str:
        return await calendars.agenda(day, days, words)

    for name in settings.urls:
        soon = partial(calendars.soon, name, timedelta(minutes=settings.soon_minutes))
        api.source(name, Phrase("about-calendar-source", name=name), seconds=_POLL_SECONDS)(soon)
