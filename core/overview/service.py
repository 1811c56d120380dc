"""Answers a platform at once, without the inbox, under the same rights as a turn."""

import asyncio
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Protocol, runtime_checkable

from core.access.records import Standing
from core.documents.shelf import open_document
from core.events import Address, Conversation, Event
from core.overview import choices, forms
from core.overview.addressing import ChatCommands
from core.overview.answers import command_from
from core.overview.home import home_of
from core.overview.records import Choice, Form, FormKey, FormKind, Home
from core.replies import read_button
from core.services import Services
from core.texts import Refusal
from core.turn import Turn


class Overview:
    """Each method takes an event that says who asks, and where. That event is not recorded."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.secrets = services.secrets
        self.commands = ChatCommands(services)

    async def language(self, event: Event) -> str:
        return (await self._turn(event)).language

    async def home(self, event: Event, groups: Collection[Conversation]) -> Home:
        """`groups` are those that the platform vouches the sender is in at present."""
        turn = await self._turn(event)
        if turn.standing is Standing.STRANGER:
            return Home(turn.language, admitted=False)
        forwarded = self._services.courier.chats.forwarded
        chats = {forwarded(Address(chat)).conversation: chat for chat in (event.direct.whole_chat, *groups)}
        return await home_of(turn, chats)

    def may_have_form(self, event: Event, *, picker: bool = False) -> bool:
        """Reads nothing, so other commands neither wait nor lose their place."""
        found = self._services.commands.match(_unbound(event)[0])
        return bool(found and (picker or forms.may_need_one(found[0].name, found[1])))

    async def form(self, event: Event, *, picker: bool = False) -> Form | None:
        """The form that completes the event's command, or else the picker if that is asked for.

        None if the command is to run as it stands, be it only to say why it cannot.
        """
        text, document = _unbound(event)
        found = self._services.commands.match(text)
        if not found or not self.may_have_form(event, picker=picker):
            return None
        turn = await self._turn(event, document)
        if turn.standing is Standing.STRANGER:
            return None
        try:
            async with self._services.store.reading() as records:
                return await forms.form_for(turn, records, *found)
        except Refusal:
            return None

    async def suggest(self, event: Event, key: FormKey, field: str, typed: str) -> list[Choice]:
        """Best first."""
        turn = await self._turn(event, key.document)
        if turn.standing is Standing.STRANGER:
            return []
        if field == "command":
            return choices.commands(turn, typed)
        try:
            document = (await open_document(turn)).document
        except Refusal:
            return []
        to_write = key.kind is FormKind.SECTION
        return await asyncio.to_thread(choices.sections, turn, document, typed, to_write=to_write)

    async def command(self, event: Event, key: FormKey, answers: Mapping[str, str]) -> str:
        """What a filled form stands for; with `key.document`, as a button's data. Raises Unfit."""
        command = await command_from(await self._turn(event, key.document), key, answers)
        return f"{command} @{key.document}" if key.document else command

    async def _turn(self, event: Event, document: int | None = None) -> Turn:
        event = replace(event, address=self._services.courier.chats.forwarded(event.address))
        return await Turn.looking(self._services, event, document)


def _unbound(event: Event) -> tuple[str, int | None]:
    return read_button(event.text) if event.pressed else (event.text, None)


@runtime_checkable
class Browsing(Protocol):
    """A platform that has such places."""

    def browse(self, overview: Overview) -> None:
        """Called once, before it listens."""
