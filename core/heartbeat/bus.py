"""Events that bring a chat's next waking nearer."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from core.access.records import Standing
from core.connectors.toolbox import Item, Priority
from core.events import Conversation, Person
from core.heartbeat.records import Following, Heartbeat, Kind, Signal
from core.services import Services
from core.store import Records

SLEEP_LEFT = {
    Priority.CRITICAL: 0.0,
    Priority.HIGH: 0.2,
    Priority.MEDIUM: 0.6,
    Priority.LOW: 0.7,
    Priority.BACKGROUND: 0.8,
}
LONGEST_TEXT = 2000
CHATS_AT_ONCE = 25  # in one transaction, which people's writes wait for


async def publish(services: Services, records: Records, chat: Conversation, source: str, item: Item) -> None:
    """Within the caller's transaction. Does nothing for a chat without a heartbeat, or an id already seen."""
    if heartbeat := await records.heartbeat.get(chat.whole_chat.key):
        await _deliver(services, records, heartbeat, Kind.NEWS, source, [item])


async def announce(services: Services, source: str, item: Item) -> None:
    """Publishes to every chat that follows the source, and commits. Raises StoreUnavailable."""
    await broadcast(services, Kind.NEWS, source, lambda _: [item])


async def broadcast(
    services: Services, kind: Kind, source: str, items_in: Callable[[str], Sequence[Item]]
) -> None:
    """`items_in` takes a language. It may be cut off between chats, and is safe to repeat."""
    async with services.store.reading() as records:
        readers = await entitled(services, records, await records.heartbeat.followers(source))
    for start in range(0, len(readers), CHATS_AT_ONCE):
        async with services.store.writing() as records:
            for reader in readers[start : start + CHATS_AT_ONCE]:
                if heartbeat := await records.heartbeat.get(reader.chat):
                    await _deliver(services, records, heartbeat, kind, source, items_in(heartbeat.language))


async def entitled(services: Services, records: Records, followings: Iterable[Following]) -> list[Following]:
    """A private source, or one not known to be otherwise, is followed only while the asker is an owner."""
    kept, owners = [], dict[str, bool]()
    for one in followings:
        source = services.toolbox.sources.get(one.source)
        is_public = source is not None and not source.private
        if not is_public and one.person not in owners:
            owners[one.person] = await standing_of(services, records, one.person) is Standing.OWNER
        if is_public or owners[one.person]:
            kept.append(one)
    return kept


async def standing_of(services: Services, records: Records, key: str) -> Standing:
    return await services.access.standing(records.people, Person.from_key(key))


def hastened(heartbeat: Heartbeat, priority: Priority, now: datetime) -> Heartbeat:
    if heartbeat.wakes is None or heartbeat.wakes <= now:
        return heartbeat
    return replace(heartbeat, wakes=now + (heartbeat.wakes - now) * SLEEP_LEFT[priority])


def digest_of(item: Item) -> str:
    """An id may be of any length, and is kept for longer than the text."""
    return hashlib.blake2b(str(item.id).encode(errors="replace"), digest_size=12).hexdigest()


def storable(services: Services, item: Item) -> Item:
    text = services.secrets.hide(item.text)[:LONGEST_TEXT].encode(errors="replace").decode()
    return Item(digest_of(item), text.replace("\0", ""), Priority(item.priority))


async def _deliver(
    services: Services, records: Records, heartbeat: Heartbeat, kind: Kind, source: str, items: Iterable[Item]
) -> None:
    now, moved = services.now(), heartbeat
    for given in items if heartbeat.wakes else ():
        item = storable(services, given.in_language(heartbeat.language))
        signal = Signal(
            chat=heartbeat.chat,
            kind=kind,
            source=source,
            id=item.id,
            text=item.text,
            priority=item.priority,
            at=now,
        )
        if await records.heartbeat.add(signal):
            moved = hastened(moved, item.priority, now)
    if moved != heartbeat:
        await records.heartbeat.put(moved)
