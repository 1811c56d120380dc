"""Remembers who people are and where their direct messages go."""

import asyncio
import logging
from time import monotonic

from adapters.slack.api import Api, Refused, platform_errors
from core.delivery.platform import PlatformError
from core.events import Address, Person

log = logging.getLogger(__name__)

LOOKUP_SECONDS = 1.0  # the acknowledgement, due in three, waits for it
KEEP_SECONDS, RETRY_SECONDS = 3600, 60


class Directory:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._people: dict[str, tuple[Person, float]] = {}
        self._direct: dict[str, str] = {}

    async def complete(self, person: Person) -> Person:
        """Adds the name and locale, if Slack gives them in time."""
        person, expires = self._people.get(person.id, (person, 0.0))
        if monotonic() < expires:
            return person
        try:
            person, keep = await self._look_up(person), KEEP_SECONDS
        except PlatformError as error:
            log.warning("No profile for %s: %s", person.key, error)
            keep = RETRY_SECONDS
        self._people[person.id] = (person, monotonic() + keep)
        return person

    async def channel(self, to: Address) -> str:
        """Edits and uploads need a channel's id, and do not take a user's in its place."""
        chat = to.channel or to.conversation.chat
        if not chat.startswith(("U", "W")):
            return chat
        if chat not in self._direct:
            try:
                with platform_errors():
                    opened = await self._api.web.conversations_open(users=chat)
            except Refused:
                return chat  # enough for a new message
            self._direct[chat] = (opened["channel"] or {}).get("id", chat)
        return self._direct[chat]

    async def _look_up(self, person: Person) -> Person:
        with platform_errors():
            async with asyncio.timeout(LOOKUP_SECONDS):
                user = (await self._api.web.users_info(user=person.id, include_locale=True))["user"] or {}
        profile = user.get("profile", {})
        name = profile.get("display_name") or profile.get("real_name") or user.get("name") or person.name
        return Person("slack", person.id, name, user.get("locale", ""))
