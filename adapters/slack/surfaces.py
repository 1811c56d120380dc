"""Modals and the App Home. They read through the overview; what they ask for becomes an ordinary event."""

import asyncio
import hashlib
import logging
import time
from dataclasses import dataclass, field, replace
from functools import partial

from pydantic import TypeAdapter

from adapters.slack import views
from adapters.slack.api import Api
from adapters.slack.directory import Directory
from adapters.slack.incoming import Payload, actor
from adapters.slack.intake import ACK_SECONDS, Intake
from adapters.slack.outgoing import Block
from adapters.slack.places import NO_MESSAGE, Place
from core.delivery.persistence import persist
from core.delivery.platform import PlatformError
from core.events import Conversation, Event, Person
from core.overview import FormKey, Unfit
from core.store import StoreUnavailable
from core.texts import Phrase

log = logging.getLogger(__name__)

TRIGGER_SECONDS = 3.0
TRUSTED_SECONDS = 15 * 60  # whoever opened a form earlier than that may have left its channel
HOME_SECONDS = 30.0  # after that nobody is looking, and the next visit draws the page again


@dataclass(frozen=True)
class _Opened:
    """Kept by Slack with the modal, so it survives a restart."""

    place: Place
    key: FormKey
    at: float = field(default_factory=time.time)


_METADATA = TypeAdapter(_Opened)


class Surfaces:
    def __init__(self, api: Api, team: str, directory: Directory, intake: Intake) -> None:
        self._api, self._team, self._directory, self._intake = api, team, directory, intake
        self._overview = directory.overview

    async def ask_or_record(self, event: Event, place: Place, trigger: str, *, picker: bool = False) -> bool:
        """Whether the event was recorded, as no form took its place."""
        return await self._intake.record(event, unless=partial(self._ask, event, place, trigger, picker))

    async def show_home(self, user: str, answered_in: str = "") -> None:
        try:
            await asyncio.wait_for(persist(partial(self._publish_home, user, answered_in)), HOME_SECONDS)
        except TimeoutError:
            log.warning("The Home tab of slack:%s was not drawn", user)

    async def _publish_home(self, user: str, answered_in: str) -> None:
        if not self._overview:
            return
        event = await self._asking(Place(self._team, user, user))
        channels = await self._directory.channels_of(user)
        page = await self._overview.home(
            event, [Conversation("slack", self._team, one) for one in channels or ()]
        )
        view = views.home(page, user, answered_in, knows_channels=channels is not None)
        await self._api.web.views_publish(user_id=user, view=view)

    async def pressed_at_home(self, body: Payload) -> None:
        action, sender = body["actions"][0], actor(body)
        place, press = (
            Place(self._team, views.chat_of(action), sender.id, from_home=True),
            f"{sender.id}:{action['action_ts']}",
        )
        event = Event(
            f"{self._team}:home:{press}",
            place.address,
            sender,
            action["value"],
            place.private,
            pressed=NO_MESSAGE + press,
        )

        async def act() -> None:
            if not await self._is_in(place):
                self._intake.start(self.show_home(sender.id))  # the page was out of date
            elif await self.ask_or_record(
                event, place, body.get("trigger_id", ""), picker=event.text == "/help"
            ):
                self._intake.start(self.show_home(sender.id, place.channel))

        await self._intake.in_time(event, act())

    async def options(self, body: Payload) -> list[Block]:
        opened = _METADATA.validate_json(body["view"]["private_metadata"])
        try:
            async with asyncio.timeout(ACK_SECONDS):
                if self._overview and await self._may_use(opened):
                    event = await self._asking(opened.place)
                    found = await self._overview.suggest(
                        event, opened.key, body["action_id"], body.get("value", "")
                    )
                    return list(map(views.option, found))
        except (StoreUnavailable, TimeoutError) as error:
            log.warning("No suggestions: %r", error)
        return []

    async def submitted(self, body: Payload) -> dict[str, str]:
        """Errors by field, which keep the form open with all that was typed."""
        view, deadline = body["view"], time.monotonic() + ACK_SECONDS
        opened, answers = _METADATA.validate_json(view["private_metadata"]), views.answers(view)

        async def trouble(phrase: Phrase) -> dict[str, str]:
            language = await self._directory.language(self._team, opened.place.user)
            return {next(iter(answers)): phrase.plain(language)}

        try:
            async with asyncio.timeout(ACK_SECONDS):
                if not self._overview or not await self._may_use(opened):
                    return await trouble(Phrase("slack-form-stale"))
                event = await self._asking(opened.place)
                command = await self._overview.command(event, opened.key, answers)
        except Unfit as unfit:
            return {unfit.field: unfit.reason}
        except (StoreUnavailable, TimeoutError):
            return await trouble(Phrase("slack-form-busy"))
        # If Slack misses the acknowledgement, the form stays open and may be sent again, changed or not.
        name = f"{view['id']}:{hashlib.sha256(command.encode(errors='replace')).hexdigest()[:16]}"
        pressed = NO_MESSAGE + name if opened.key.document else ""
        event = replace(event, id=f"{self._team}:form:{name}", text=command, pressed=pressed)
        await self._intake.in_time(event, self._intake.record(event), max(deadline - time.monotonic(), 0))
        return {}

    async def _ask(self, event: Event, place: Place, trigger: str, picker: bool) -> bool:
        """Opens the command's form, if it has one. Failing that, the command asks in the chat."""
        if not (self._overview and trigger and self._overview.may_have_form(event, picker=picker)):
            return False
        try:
            async with asyncio.timeout(TRIGGER_SECONDS):
                event = replace(event, sender=await self._directory.complete(event.sender))
                if not (form := await self._overview.form(event, picker=picker)):
                    return False
                metadata = _METADATA.dump_json(_Opened(place, form.key)).decode()
                shown = await self._api.web.views_open(
                    trigger_id=trigger, view=views.modal(form, metadata, bool(place.thread))
                )
        except (PlatformError, StoreUnavailable, TimeoutError) as error:
            log.warning("A form was not opened: %r", error)
            return False
        return bool(shown["view"])

    async def _asking(self, place: Place) -> Event:
        sender = await self._directory.complete(Person("slack", place.user, place.user))
        return Event("", place.address, sender, "", place.private)

    async def _may_use(self, opened: _Opened) -> bool:
        return time.time() - opened.at < TRUSTED_SECONDS or await self._is_in(opened.place)

    async def _is_in(self, place: Place) -> bool:
        return place.private or place.channel in (await self._directory.channels_of(place.user) or ())
