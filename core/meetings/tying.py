"""Tying a call to the chat, pairing extensions with it, and letting it go."""

import asyncio
import secrets
from dataclasses import replace
from datetime import datetime, timedelta

from core.access.records import Standing
from core.events import Address
from core.meetings.finding import going_on, meant
from core.meetings.links import Call, call_in
from core.meetings.receiving import digest_of
from core.meetings.records import Key, Meeting
from core.meetings.views import Timing, offers, period
from core.organizer.clock import zone_of
from core.privacy.records import has_private_chat
from core.replies import File, Reply
from core.richtext import RichText, Style
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.web.door import Entrance

KEY_HOURS = 24
AWAITED = timedelta(days=7)  # a call may be tied well ahead
BREAK = timedelta(hours=4)  # after so long a silence, the same link is another meeting


async def tie(turn: Turn, call: Call) -> None:
    """Without the endpoint it is tied all the same, since its transcript can be read later."""
    services, now, trouble = turn.services, turn.services.now(), None
    try:
        entrance = await _entrance(turn)
    except Refusal as refusal:
        entrance, trouble = None, refusal.phrase
    async with turn.commit() as records:
        meeting, notes = await going_on(turn, records), []
        if meeting and not _is_same(meeting, call, now):
            await _end(turn, records, meeting)
            notes.append(Phrase("meeting-ended", title=meeting.title, label=meeting.label))
            meeting = None
        if not meeting:
            chat, person, until = turn.conversation.whole_chat.key, turn.event.sender.key, now + AWAITED
            new = Meeting(chat, person, call.source, call.title, call.link, now, now, until, until)
            meeting = await records.meetings.add(new)
        if entrance:
            await _give_key(turn, records, meeting, entrance)
        turn.say(
            Phrase("meeting-tied", title=meeting.title, label=meeting.label),
            *notes,
            trouble or Phrase("meeting-next", private=int(turn.event.private and not turn.event.address.via)),
            Phrase("meeting-terms", time=period(services.meetings.kept_for)),
            buttons=[
                turn.button("button-meeting-extension", "/meeting extension"),
                *(turn.button(*offer) for offer in offers(meeting, "now", "catchup", "minutes")),
            ],
        )
    services.courier.call(turn.event.direct)


async def pair(turn: Turn, _: str) -> None:
    async with turn.services.store.reading() as records:
        await _live(turn, records)
    entrance = await _entrance(turn)
    async with turn.commit() as records:
        await _give_key(turn, records, await _live(turn, records), entrance)
        if not turn.event.private or turn.event.address.via:
            turn.say(Phrase("meeting-key-sent"))
    turn.services.courier.call(turn.event.direct)


async def send_extension(turn: Turn, _: str) -> None:
    if not (packed := turn.services.meetings.extension):
        raise Refusal("meeting-no-extension")
    turn.say(Phrase("meeting-extension"), file=File("chancery-captions.zip", await asyncio.to_thread(packed)))


async def end(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        meeting = await _live(turn, records)
        if words and (named := await meant(turn, records, words)).id != meeting.id:
            raise Refusal("meeting-ended", title=named.title, label=named.label)
        await _end(turn, records, meeting)
        turn.say(
            Phrase("meeting-ended", title=meeting.title, label=meeting.label),
            Timing(meeting, await zone_of(turn, records)).deletion,
            buttons=[turn.button(*offer) for offer in offers(meeting, "minutes") if meeting.began],
        )


async def delete(turn: Turn, words: str) -> None:
    """It cannot be undone, so it takes the meeting's number."""
    async with turn.commit() as records:
        meeting = await meant(turn, records, words)
        if turn.standing < Standing.OWNER and meeting.person != turn.event.sender.key:
            raise Refusal("meeting-not-yours")
        if words:
            await records.meetings.delete(meeting)
            turn.say(Phrase("meeting-deleted", title=meeting.title))
        else:
            turn.say(
                Phrase("meeting-delete-sure", title=meeting.title, label=meeting.label),
                buttons=[turn.button("button-meeting-delete", f"/meeting delete {meeting.label}")],
            )


def _is_same(meeting: Meeting, call: Call, now: datetime) -> bool:
    tied = call_in(meeting.link)
    return tied is not None and tied.id == call.id and (not meeting.began or now - meeting.heard < BREAK)


async def _live(turn: Turn, records: Records) -> Meeting:
    if not (meeting := await going_on(turn, records)):
        raise Refusal("meeting-none-live")
    return meeting


async def _end(turn: Turn, records: Records, meeting: Meeting) -> None:
    await records.meetings.note_times(replace(meeting, ends=turn.services.now()))


async def _entrance(turn: Turn) -> Entrance:
    if not has_private_chat(turn.event.sender.key):
        raise Refusal("meeting-anonymous")
    return await turn.services.meetings.door(turn.services.peers).open()


async def _give_key(turn: Turn, records: Records, meeting: Meeting, entrance: Entrance) -> None:
    secret, sender = secrets.token_urlsafe(32), turn.event.sender
    expires = turn.services.now() + timedelta(hours=KEY_HOURS)
    await records.meetings.give_key(digest_of(secret), Key(meeting.id, sender.key, sender.name, expires))
    paragraphs: list[Phrase | RichText] = [
        Phrase("meeting-key", title=meeting.title),
        RichText.of(f"{entrance.url}#{secret}", Style.CODE),
        Phrase("meeting-key-terms", hours=KEY_HOURS),
        *([Phrase("meeting-key-local")] if entrance.local else []),
    ]
    # Never by the event's own address: a command in Slack can come from two people's private chat.
    reply = Reply(RichText.join("\n\n", map(turn.text, paragraphs)))
    await records.outbox.add(Address(turn.event.direct), reply)
