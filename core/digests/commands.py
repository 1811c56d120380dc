"""Asking for a digest, and scheduling one, for a conversation or for oneself."""

from core.commands.table import Command, Pace
from core.digests.records import Schedule
from core.digests.report import make_digest
from core.digests.survey import Audience
from core.digests.timing import USUAL_TIME, read_schedule, with_usual_time
from core.events import Conversation
from core.preferences import Preference
from core.recurrence import next_run
from core.store import Records
from core.team.people import ME, one_of
from core.team.records import Member
from core.texts import Phrase
from core.times import local_time
from core.turn import Turn

_NOW, _OFF = ("now", "сейчас"), ("off", "stop", "выкл", "отключить")


async def schedule_digest(turn: Turn, words: str) -> None:
    if words.lower() in _NOW:
        await _now(turn, "")
    elif words.lower() in _OFF:
        await digest_off(turn, "")
    else:
        await _schedule(turn, words, "")


async def digest_now(turn: Turn, words: str) -> None:
    await _now(turn, _own(turn) if words.lower() in ME else "")


async def digest_off(turn: Turn, who: str) -> None:
    if who.lower() in ME:
        await _personal_off(turn)
        return
    async with turn.commit() as records:
        if who:  # the bot cannot know that someone has left a group, so those who remain can tell it
            member = one_of(await _subscribers(turn, records), who, turn.event.sender)
            await records.schedules.remove(turn.conversation.whole_chat, member.person)
            turn.say(Phrase("digest-stopped-for", name=member.name))
        else:
            removed = await records.schedules.remove(turn.conversation)
            turn.say(Phrase("digest-stopped" if removed else "digest-not-scheduled"))


async def personal_digest(turn: Turn, words: str) -> None:
    if words.lower() in _NOW:
        await _now(turn, _own(turn))
    elif words.lower() in _OFF:
        await _personal_off(turn)
    else:
        await _schedule(turn, words, _own(turn))


def _own(turn: Turn) -> str:
    """A private chat's digest is personal as it is."""
    return "" if turn.event.private else turn.event.sender.key


def _caveat(turn: Turn) -> list[Phrase]:
    platform = turn.services.courier.platforms[turn.conversation.platform]
    return [] if platform.writes_first else [Phrase("digest-start-me")]


def _covered(turn: Turn, person: str) -> Conversation:
    return turn.conversation.whole_chat if person else turn.conversation


async def _schedule(turn: Turn, words: str, person: str) -> None:
    here, timed = _covered(turn, person), with_usual_time(words)
    async with turn.commit() as records:
        if words:
            cron, zone = read_schedule(timed or words, await _zone(turn, records, person))
            due, channel = (
                next_run(cron, zone, turn.services.now()),
                "" if person else turn.event.address.channel,
            )
            await records.schedules.set(Schedule(here, cron, zone, turn.language, due, channel, person))
        if schedule := await records.schedules.get(here, person):
            name = "digest-next-personal" if person else "digest-next"
            at = local_time(schedule.due, schedule.zone)
            other = f"me {timed}" if person else timed or ""
            taken = Phrase("digest-usual-time", time=USUAL_TIME, other=other.replace(USUAL_TIME, "16:00"))
            notes = [*([taken] if timed else []), *(_caveat(turn) if person else [])]
            turn.say(Phrase(name, at=at, zone=schedule.zone), *notes)
        else:
            turn.say(Phrase("digest-not-scheduled"), Phrase("digest-usage"))
        if not words and not person and (subscribers := await _subscribers(turn, records)):
            turn.say(Phrase("digest-subscribers", names=", ".join(one.name for one in subscribers)))


async def _now(turn: Turn, person: str) -> None:
    async with turn.services.store.reading() as records:
        audience = Audience(_covered(turn, person), await _zone(turn, records, person), turn.language, person)
    digest = await make_digest(turn.services, audience, Preference.DIGEST_SEEN)
    async with turn.commit() as records:
        await digest.settle(records)
        for reply in digest.replies:
            turn.say(reply.text, file=reply.file, to=audience.to)
        if person:
            turn.say(Phrase("digest-sent-privately"), *_caveat(turn))


async def _personal_off(turn: Turn) -> None:
    """In a group, the one about that group. In private, where they all arrive, all of them."""
    here, person, private = turn.conversation, turn.event.sender.key, turn.event.private
    async with turn.commit() as records:
        own = [
            one
            for one in await records.schedules.personal(here.platform)
            if one.person == person and (private or one.conversation == here.whole_chat)
        ]
        removed = [await records.schedules.remove(one.conversation, person) for one in own]
        if private:
            removed.append(await records.schedules.remove(here))
        turn.say(Phrase("digest-stopped-personal", count=sum(removed)))


async def _subscribers(turn: Turn, records: Records) -> list[Member]:
    chat = turn.conversation.whole_chat
    keys = {one.person for one in await records.schedules.personal(chat.platform) if one.conversation == chat}
    return [member for member in await records.members.of([chat.key]) if member.person in keys]


async def _zone(turn: Turn, records: Records, person: str) -> str:
    schedule = await records.schedules.get(_covered(turn, person), person)
    schedule = schedule or await records.schedules.get(turn.conversation)
    if schedule:
        return schedule.zone
    is_own = person or turn.event.private
    chosen = await records.preferences.get(Preference.TIME_ZONE, turn.event.sender.key) if is_own else None
    return chosen or turn.services.time_zone


COMMANDS = (
    Command("digest", schedule_digest, Pace.CHANGES, "daily HH:MM ZONE", bare=Pace.READS),
    Command("digest now", digest_now, Pace.READS),
    Command("digest me", personal_digest, Pace.CHANGES, "daily HH:MM ZONE|now|off", bare=Pace.READS),
    Command("digest off", digest_off, Pace.CHANGES, "[PERSON]"),
)
