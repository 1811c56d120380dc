"""Polls each followed source once for all chats, keeps what it holds, and announces what is new."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from core.connectors.toolbox import Item, Priority, Source
from core.heartbeat.bus import broadcast, digest_of, entitled, storable
from core.heartbeat.records import Kind, Snapshot
from core.services import Services
from core.store import Records, StoreUnavailable
from core.texts import Phrase, Refusal

log = logging.getLogger(__name__)

MOST_KEPT = 50  # items in a snapshot
MOST_REMEMBERED = 2000  # ids that have left the source, in case they come back
PRESSING_AT_FIRST = 3  # the rest of a first poll is history


async def start_polls(services: Services) -> None:
    """Each in a task of its own, so that a slow one holds nothing up."""
    polls, sources = services.pulse.polls, services.toolbox.sources
    if not sources:
        return
    async with services.store.reading() as records:
        stale = await records.heartbeat.stale(services.now())
    for name in stale:
        if (source := sources.get(name)) and (name not in polls or polls[name].done()):
            polls[name] = asyncio.create_task(_refresh_or_log(services, source))


async def settle(services: Services, records: Records, source: str) -> None:
    """Call it when a source gains or loses a follower. It has a snapshot, and is polled, while it has any."""
    empty = Snapshot(source, services.now())
    if not await records.heartbeat.followers(source, 1):
        await records.heartbeat.remove(empty)
    elif not await records.heartbeat.snapshot(source):
        await records.heartbeat.put(empty)


async def _refresh_or_log(services: Services, source: Source) -> None:
    try:
        await _refresh(services, source)
    except StoreUnavailable as error:  # the next poll finds the same items new
        log.warning("The snapshot of %s was not stored: %s", source.name, error)


async def _refresh(services: Services, source: Source) -> None:
    if not (before := await _claim(services, source)) or not source.poll:
        return
    now = services.now()
    try:
        async with asyncio.timeout(services.pulse.poll_seconds):
            items = list({digest_of(one): one for one in await source.poll()}.values())
        kept = tuple(storable(services, one) for one in items[:MOST_KEPT])
    except Exception as error:  # a plugin's code may raise anything
        if before.failed:
            return
        log.exception("The source %s failed", source.name)
        await _report(services, source, error)
        after = replace(before, failed=now)
    else:
        if news := _news(before, items):
            await broadcast(services, Kind.NEWS, source.name, lambda _: news)
        seen = tuple(dict.fromkeys((*map(digest_of, items), *before.seen)))[: len(items) + MOST_REMEMBERED]
        after = Snapshot(source.name, before.due, now, None, kept, seen)
    async with services.store.writing() as records:  # last, so that a crash loses no event
        if await records.heartbeat.snapshot(source.name):
            await records.heartbeat.put(after)


async def _claim(services: Services, source: Source) -> Snapshot | None:
    """Writers are serial across processes, so only the first to come finds it stale."""
    now = services.now()
    async with services.store.reading() as records:
        readers = await entitled(services, records, await records.heartbeat.followers(source.name))
    async with services.store.writing() as records:
        snapshot = await records.heartbeat.snapshot(source.name)
        if not snapshot or snapshot.due > now:
            return None
        due = now + timedelta(seconds=source.seconds)
        await records.heartbeat.put(replace(snapshot, due=due) if readers else Snapshot(source.name, due))
    return replace(snapshot, due=due) if readers else None


def _news(before: Snapshot, items: Sequence[Item]) -> list[Item]:
    if before.taken is None:
        urgent = (Priority.CRITICAL, Priority.HIGH)
        return [one for priority in urgent for one in items if one.priority == priority][:PRESSING_AT_FIRST]
    seen = set(before.seen)
    return [one for one in items if digest_of(one) not in seen]


async def _report(services: Services, source: Source, error: Exception) -> None:
    """The id is the date, so a source that comes and goes is reported once a day."""
    if isinstance(error, Refusal):
        reason = error.phrase
    elif isinstance(error, TimeoutError):
        reason = Phrase("heartbeat-source-silent")
    else:
        reason = Phrase("heartbeat-source-broken")
    today = services.now().date().isoformat()
    await broadcast(
        services,
        Kind.FAULT,
        source.name,
        lambda language: [Item(today, reason.plain(language), Priority.LOW)],
    )
