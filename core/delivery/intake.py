"""Records what arrives: cleaned of secrets, under its chat's first id, and with its pieces joined."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta

from core.commands.table import Pace
from core.delivery import pieces
from core.delivery.records import Entry
from core.events import Conversation, Event
from core.replies import read_button
from core.services import Services
from core.store import Records
from core.tally import Counted

REDELIVERY_HORIZON = timedelta(days=7)  # Telegram redelivers for a day, Slack for minutes
LONGEST_QUOTE = 4000

_Voice = tuple[Conversation, str]  # a person in a chat


@dataclass(frozen=True)
class _Gathering:
    """A message that may go on."""

    entry: Entry
    whole: Event
    last: Event
    until: float
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class Intake:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._open: dict[_Voice, _Gathering] = {}
        self._recording = asyncio.Lock()

    async def record(self, events: Sequence[Event]) -> list[Entry]:
        """The new entries. A piece is added to the entry of its first, in the same transaction."""
        services, entries = self._services, list[Entry]()
        async with self._recording:
            events = [await services.courier.chats.hear(event) for event in events]
            events = [self._cleaned(event) for event in events if not event.notice]
            if all(self._is_chatter(event, self._open) for event in events):
                return []
            opened, grown = dict(self._open), list[_Gathering]()  # they count only once committed
            async with services.store.writing(own_rows=True) as records:
                for event in events:
                    entries += await self._add(records, event, opened, grown)
            for gathering in grown:
                gathering.entry.event = gathering.whole
            for voice, gathering in self._open.items():
                if voice not in opened or opened[voice].entry is not gathering.entry:
                    gathering.ended.set()
            self._open = opened
        for entry in entries:
            self._count(entry)
        return entries

    def reopen(self, entries: Iterable[Entry]) -> None:
        """After a restart, the rest of a message may still be with the platform."""
        for entry in entries:
            self._open.pop(_voice(entry.event), None)
            self._await_more(self._open, _Gathering(entry, entry.event, entry.event, self._deadline()))

    async def until_whole(self, entry: Entry) -> None:
        voice = _voice(entry.event)
        while (gathering := self._open.get(voice)) and gathering.entry is entry:
            with suppress(TimeoutError):
                await asyncio.wait_for(gathering.ended.wait(), gathering.until - time.monotonic())
            async with self._recording:  # a piece that is being recorded has come in time
                if self._open.get(voice) is gathering:
                    del self._open[voice]

    async def note_whole(self, entry: Entry) -> None:
        async with self._services.store.writing(own_rows=True) as records:
            await records.inbox.mark(replace(entry, gathering=False))

    async def _add(
        self, records: Records, event: Event, opened: dict[_Voice, _Gathering], grown: list[_Gathering]
    ) -> list[Entry]:
        if self._is_chatter(event, opened) or await self._is_stale(records, event):
            return []
        if not (added := await records.inbox.add([event], self._services.now())):
            return []
        [entry], earlier = added, opened.pop(_voice(event), None)
        if earlier and self._continues(earlier, event):
            whole = pieces.joined(earlier.whole, earlier.last, event)
            if await records.inbox.join(earlier.entry.number, entry.number, whole):
                grown.append(replace(earlier, whole=whole, last=replace(event, overheard=whole.overheard)))
                self._await_more(opened, replace(grown[-1], until=self._deadline()))
                return []
        self._await_more(opened, _Gathering(entry, event, event, self._deadline()))
        entry.gathering = _voice(event) in opened and self._services.courier.rota.pool is not None
        entry.over_limit = self._too_soon_by(event)
        if entry.gathering or entry.over_limit:
            await records.inbox.mark(entry)
        return added

    def _await_more(self, opened: dict[_Voice, _Gathering], gathering: _Gathering) -> None:
        if self._services.paste_seconds and pieces.may_go_on(gathering.last):
            opened[_voice(gathering.last)] = gathering

    def _deadline(self) -> float:
        return time.monotonic() + self._services.paste_seconds

    def _continues(self, gathering: _Gathering, event: Event) -> bool:
        if not event.album and self._services.commands.called(event):
            return False
        return pieces.follows(gathering.whole, gathering.last, event, self._services.paste_seconds)

    def _is_chatter(self, event: Event, opened: dict[_Voice, _Gathering]) -> bool:
        if not event.overheard or pieces.may_go_on(event):
            return False
        return not ((earlier := opened.get(_voice(event))) and self._continues(earlier, event))

    async def _is_stale(self, records: Records, event: Event) -> bool:
        """An edit of a message whose words are forgotten may be only a reaction to it."""
        is_old = event.edited and 0 < event.sent < time.time() - REDELIVERY_HORIZON.total_seconds()
        return is_old and not await records.inbox.remembers(event.conversation, event.message_id)

    def _cleaned(self, event: Event) -> Event:
        hide = self._services.secrets.hide
        text, document = read_button(event.text) if event.pressed else (event.text, event.document)
        quote, source = (hide(words)[:LONGEST_QUOTE] for words in (event.quote, event.quoted_from))
        return replace(event, text=hide(text), quote=quote, quoted_from=source, document=document)

    def _too_soon_by(self, event: Event) -> float:
        if event.overheard or self._services.commands.pace(event) is Pace.AT_ONCE:
            return 0.0
        # By the platform's clock, so that what piled up during an outage is no flood.
        at = event.sent if event.sent and not event.edited else time.time()
        return self._services.allowance.take(event.sender.key, at)

    def _count(self, entry: Entry) -> None:
        platform = entry.event.conversation.platform
        self._services.tally.count(Counted.EVENTS, platform)
        if entry.over_limit:
            self._services.tally.count(Counted.LIMITED, platform)


def _voice(event: Event) -> _Voice:
    return event.conversation.whole_chat, event.sender.key
