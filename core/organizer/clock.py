"""A person's own time: their zone, and when they wrote."""

import time
from datetime import datetime, timedelta

from core.organizer.moments import moment
from core.preferences import Preference
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.zones import read_zone

PROMPT_SECONDS = 3  # platforms round their times, and a reminder must not come early for that


def sent_at(turn: Turn) -> datetime:
    """A message may have waited: through an outage, or behind a long answer."""
    age = time.time() - turn.event.sent if turn.event.sent else 0
    at = turn.services.now() - timedelta(seconds=age if age > PROMPT_SECONDS else 0)
    return at + timedelta(microseconds=-at.microsecond % 1_000_000)


async def own_zone(turn: Turn, records: Records) -> str | None:
    """The one that they chose, or else their digest's, or else this chat's digest's."""
    person, here = turn.event.sender.key, turn.conversation
    if chosen := await records.preferences.get(Preference.TIME_ZONE, person):
        return chosen
    for conversation, whose in ((here.whole_chat, person), (turn.event.direct.whole_chat, "")):
        if schedule := await records.schedules.get(conversation, whose):
            return schedule.zone
    theirs = [one for one in await records.schedules.personal(here.platform) if one.person == person]
    shared = await records.schedules.get(here) or await records.schedules.get(here.whole_chat)
    return theirs[0].zone if theirs else shared.zone if shared else None


async def zone_of(turn: Turn, records: Records) -> str:
    return await own_zone(turn, records) or turn.services.time_zone


async def choose_zone(turn: Turn, words: str) -> None:
    is_reset = words.lower() in ("default", "сброс")
    if words and not is_reset and not read_zone(words):
        raise Refusal("zone-unknown", zone=words[:60])
    async with turn.commit() as records:
        if words:
            chosen = None if is_reset else read_zone(words)
            await records.preferences.set(Preference.TIME_ZONE, turn.event.sender.key, chosen)
        now = moment(turn.services.now().replace(second=0, microsecond=0), await zone_of(turn, records))
        turn.say(Phrase("zone-now", now=now), Phrase("zone-changed" if words else "zone-how"))
