"""Asking for a digest, and scheduling one."""

from core.commands.table import Command, Pace
from core.digests.records import Schedule
from core.digests.report import report, waiting
from core.digests.timing import next_run, read_schedule
from core.preferences import Preference
from core.store import Records
from core.texts import Phrase
from core.times import local_time
from core.turn import Turn


async def schedule_digest(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        if words:
            cron, zone = read_schedule(words, await _zone(turn, records))
            due = next_run(cron, zone, turn.services.now())
            await records.schedules.set(
                Schedule(turn.conversation, cron, zone, turn.language, due, turn.event.address.channel)
            )
        if schedule := await records.schedules.get(turn.conversation):
            turn.say(Phrase("digest-next", at=local_time(schedule.due, schedule.zone), zone=schedule.zone))
        else:
            turn.say(Phrase("digest-not-scheduled"), Phrase("digest-usage"))


async def digest_now(turn: Turn, _: str) -> None:
    here = turn.conversation
    async with turn.commit() as records:
        if text := await report(
            records, here, Preference.DIGEST_SEEN, await _zone(turn, records), turn.language
        ):
            turn.say(text)
        else:
            turn.say(Phrase("digest-nothing"), await waiting(records, here, turn.language))


async def digest_off(turn: Turn, _: str) -> None:
    async with turn.commit() as records:
        removed = await records.schedules.remove(turn.conversation)
        turn.say(Phrase("digest-stopped" if removed else "digest-not-scheduled"))


async def _zone(turn: Turn, records: Records) -> str:
    schedule = await records.schedules.get(turn.conversation)
    return schedule.zone if schedule else turn.services.time_zone


COMMANDS = (
    Command("digest", schedule_digest, Pace.CHANGES, "daily HH:MM ZONE", bare=Pace.READS),
    Command("digest now", digest_now, Pace.READS),
    Command("digest off", digest_off, Pace.CHANGES),
)
