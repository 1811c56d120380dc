"""Gets the owner's calendars, and tells what is in them."""

import asyncio
import re
from base64 import b64encode
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from adapters.addresses import web_address
from adapters.children import ChildFailed, Children
from adapters.connectors.calendar.events import Agenda, Event
from adapters.plugins.api import Api
from core.connectors.toolbox import Item, Priority
from core.richtext import excerpt
from core.texts import Phrase, Refusal

_LISTED = 40
_MOST_MEGABYTES = 20
_EXPAND = "adapters.connectors.calendar.expanding:expand"
_NEAR_DAYS = {"": 0, "today": 0, "сегодня": 0, "tomorrow": 1, "завтра": 1, "yesterday": -1, "вчера": -1}


class Calendars:
    def __init__(self, api: Api, places: Mapping[str, str]) -> None:
        self._api = api
        self._places = {name: re.sub(r"(?i)^webcals?://", "https://", one) for name, one in places.items()}
        self._children = Children(__name__, at_once=2, megabytes=1024)
        for name, place in self._places.items():
            if url := web_address(place):
                api.conceal(place, url.password or "")
            elif "://" in place:
                raise Refusal("calendar-place", name=name)

    async def agenda(self, day: str, days: int, words: str) -> str:
        now = self._api.now()
        start = datetime.combine(_day(day, now.date()), time(), now.tzinfo)
        end, wanted = start + timedelta(days=days), words.casefold().split()
        events: list[tuple[Event, str]] = []
        notes, refusals = [], []

        async def gather(name: str) -> None:
            try:
                found = await self._read(name, start, end)
            except Refusal as refusal:
                refusals.append(refusal)
                return
            events.extend(
                (one, name) for one in found.events if all(w in str(one).casefold() for w in wanted)
            )
            if found.unread:
                notes.append(_unread(name, found).plain())

        await asyncio.gather(*map(gather, self._places))
        if len(refusals) == len(self._places):
            raise refusals[0]
        several = len(self._places) > 1
        lines = [f"{event} [{name}]" if several else str(event) for event, name in sorted(events)[:_LISTED]]
        if len(events) > _LISTED:
            notes.append(f"Only the first {_LISTED} of {len(events)} events are listed.")
        last = end - timedelta(days=1)
        heading = f"Now: {now:%a %F %H:%M}, {now.tzinfo}. Events from {start:%F} to {last:%F}:"
        return "\n".join([heading, *sorted([*notes, *map(str, refusals)]), *(lines or ["None."])])

    async def soon(self, name: str, lead: timedelta) -> list[Item]:
        """An event that is moved is news again. One that lasts all day is news once that day has come."""
        now = self._api.now()
        found = await self._read(name, now, (now.astimezone(UTC) + lead).astimezone(now.tzinfo))
        self._api.report(_unread(name, found) if found.unread else None, part=name)
        return [
            Item(
                f"{one.uid or one.title}@{one.start.timestamp():.0f}",
                str(one),
                Priority.LOW if one.all_day else Priority.HIGH,
                one.line("ru"),
            )
            for one in sorted(found.events)
            if one.start <= now or not one.all_day
        ]

    async def _read(self, name: str, start: datetime, end: datetime) -> Agenda:
        try:
            content = await self._content(self._places[name])
            found: Agenda = await self._children.call(_EXPAND, content, start, end, seconds=25)
        except ChildFailed as failure:
            cause = Phrase("calendar-heavy" if failure.exceeded else "calendar-unreadable")
            raise Refusal("calendar-failed", name=name, cause=cause) from None
        except Refusal as refusal:
            raise Refusal("calendar-failed", name=name, cause=refusal.phrase) from None
        return found

    async def _content(self, place: str) -> bytes:
        if not (url := web_address(place)):
            return await asyncio.to_thread(_file, place)
        credentials = b64encode(f"{url.user}:{url.password or ''}".encode()).decode()
        login = {"Authorization": f"Basic {credentials}"} if url.user else {}
        try:
            return (await self._api.fetch(str(url.with_user(None)), login, trusted=True)).content
        except Refusal as refusal:
            if (status := refusal.phrase.arguments.get("status")) in ("401", "403", "404", "410"):
                raise Refusal("calendar-denied", status=status) from None
            raise


def _file(place: str) -> bytes:
    try:
        with Path(place).expanduser().open("rb") as file:
            content = file.read(_MOST_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise Refusal("calendar-file", cause=error.strerror or "") from None
    if len(content) > _MOST_MEGABYTES * 2**20:
        raise Refusal("calendar-heavy")
    return content


def _day(text: str, today: date) -> date:
    if (shift := _NEAR_DAYS.get(text.strip().lower())) is not None:
        return today + timedelta(days=shift)
    try:
        day = date.fromisoformat(text.strip()[:10])
    except ValueError:
        day = date.min
    if not 1900 <= day.year <= 2200:
        raise Refusal("calendar-day", text=excerpt(text), today=today.isoformat())
    return day


def _unread(name: str, agenda: Agenda) -> Phrase:
    return Phrase("calendar-unread", name=name, titles=excerpt("; ".join(agenda.unread), 300))
