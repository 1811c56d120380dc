"""Takes the captions that the browser extension posts."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from core.meetings.records import MOST_CAPTIONS, Caption, Key, Meeting
from core.services import Services
from core.store import Records
from core.team.people import is_admitted

LONGEST_MEETING = timedelta(hours=24)  # or a link used daily would keep its captions for ever
# How Meet names whoever is looking at the page.
_ONESELF = frozenset({"you", "вы", "ви", "ich", "sie", "du", "vous", "tú", "tu", "você", "ty"})


class Unpaired(Exception):
    """The secret is wrong, replaced or expired, or its holder is no longer admitted."""


class Over(Exception):
    """The meeting takes no more captions."""


class TooFast(Exception): ...


@dataclass(frozen=True)
class Heard:
    """Its times are ages, so that a browser's wrong clock does no harm."""

    stream: str
    block: int
    revision: int
    speaker: str
    text: str
    age: float  # seconds since it appeared
    idle: float  # since it last changed


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


async def admit(services: Services, secret: str) -> tuple[Meeting, Key]:
    """For before a post's body is read."""
    async with services.store.reading() as records:
        paired = await _paired(services, records, secret)
    if services.meetings.allowance.take(digest_of(secret), time.time()):
        raise TooFast
    return paired


async def receive(services: Services, secret: str, heard: Sequence[Heard]) -> None:
    """They are committed when it returns."""
    async with services.store.writing() as records:
        meeting, key = await _paired(services, records, secret)
        if await records.meetings.count(meeting) >= MOST_CAPTIONS:
            raise Over
        now = services.now()
        if await records.meetings.revise(meeting, [_caption(one, meeting, key, now) for one in heard]):
            if not meeting.began:
                meeting = replace(meeting, began=now, ends=now + LONGEST_MEETING)
            expires = now + services.meetings.kept_for
            await records.meetings.note_times(replace(meeting, heard=now, expires=expires))


async def _paired(services: Services, records: Records, secret: str) -> tuple[Meeting, Key]:
    now = services.now()
    key = await records.meetings.key(digest_of(secret), now)
    meeting = key and await records.meetings.get(key.meeting, now)
    if not (key and meeting and await is_admitted(services, records, key.person)):
        raise Unpaired
    if meeting.ends <= now:
        raise Over
    return meeting, key


def _caption(heard: Heard, meeting: Meeting, key: Key, now: datetime) -> Caption:
    elapsed, speaker = (now - meeting.tied).total_seconds(), " ".join(heard.speaker.split())
    start = max(elapsed - heard.age, 0.0)
    return Caption(
        f"{digest_of(f'{key.meeting} {key.person}')[:8]}-{heard.stream}",  # nobody revises another's
        heard.block,
        heard.revision,
        key.name if speaker.lower() in _ONESELF else speaker,
        " ".join(heard.text.split()),
        start,
        max(elapsed - heard.idle, start),
    )
