"""Remembers who people are and where their direct messages go, and asks which channels they are in."""

import asyncio
import logging
from collections.abc import Awaitable
from time import monotonic
from typing import TypeVar

from adapters.slack.api import Api, Refused, platform_errors
from adapters.slack.places import Place, is_user
from adapters.slack.recent import Recent
from core.delivery.platform import PlatformError
from core.events import Address, Event, Person
from core.overview import Overview
from core.store import StoreUnavailable
from core.texts import LANGUAGES

log = logging.getLogger(__name__)
T = TypeVar("T")

LOOKUP_SECONDS = 1.0  # the acknowledgement, due in three, waits for it
KEEP_SECONDS, RETRY_SECONDS = 3600, 60
MOST_PAGES = 10  # of a person's channels


async def briefly(call: Awaitable[T]) -> T:
    with platform_errors():
        return await asyncio.wait_for(call, LOOKUP_SECONDS)


class Directory:
    def __init__(self, api: Api) -> None:
        self.overview: Overview | None = None
        self._api = api
        self._people: Recent[str, tuple[Person, float]] = Recent()
        self._direct: Recent[str, str] = Recent()

    def known(self, person: Person) -> Person:
        return self._people.get(person.id, (person, 0.0))[0]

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

    async def language(self, team: str, user: str) -> str:
        """For the adapter's own few words. It is quick even while the database is not."""
        person = self.known(Person("slack", user, user))
        if self.overview:
            asking = Event("", Place(team, user, user).address, person, "", private=True)
            try:
                return await asyncio.wait_for(self.overview.language(asking), LOOKUP_SECONDS / 2)
            except (StoreUnavailable, TimeoutError):
                pass
        return person.language[:2] if person.language[:2] in LANGUAGES else "en"

    async def channel(self, to: Address) -> str:
        """Edits and uploads need a channel's id, and do not take a user's in its place."""
        chat = to.channel or to.conversation.chat
        if not is_user(chat):
            return chat
        if chat not in self._direct:
            try:
                opened = await self._api.web.conversations_open(users=chat)
            except Refused:
                return chat  # enough for a new message
            self._direct[chat] = (opened["channel"] or {}).get("id", chat)
        return self._direct[chat]

    def note_channel(self, chat: str, channel: str | None) -> None:
        """A message sent to a user's id tells where it went."""
        if channel and is_user(chat):
            self._direct[chat] = channel

    async def channels_of(self, user: str) -> list[str] | None:
        """None if Slack does not say. Never remembered: a person who has left must not see in."""
        channels, cursor = [], None
        try:
            for _ in range(MOST_PAGES):
                page = await self._api.web.users_conversations(
                    user=user, types="public_channel,private_channel,mpim", limit=999, cursor=cursor
                )
                if page["channels"] is None:
                    return None
                channels += [channel["id"] for channel in page["channels"]]
                if not (cursor := (page["response_metadata"] or {}).get("next_cursor")):
                    break
        except PlatformError as error:
            log.warning("No channels for slack:%s: %s", user, error)
            return None
        return channels

    async def _look_up(self, person: Person) -> Person:
        user = (await briefly(self._api.web.users_info(user=person.id, include_locale=True)))["user"] or {}
        profile = user.get("profile", {})
        name = profile.get("display_name") or profile.get("real_name") or user.get("name") or person.name
        return Person("slack", person.id, name, user.get("locale", ""))
