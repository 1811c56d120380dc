"""Finding the meeting that a person means."""

import re

from core.meetings.records import Meeting
from core.store import Records
from core.texts import Refusal
from core.turn import Turn

LABEL = re.compile(r"[#№]?\s?([0-9]{1,7})")


async def meant(turn: Turn, records: Records, words: str = "") -> Meeting:
    """The chat's meeting of that number, or else the one last heard."""
    meetings = await records.meetings.of(turn.conversation, turn.services.now())
    if not words:
        if not meetings:
            raise Refusal("meeting-none")
        return meetings[0]
    if not (label := LABEL.fullmatch(words)):
        raise Refusal("meeting-usage")
    if not (meeting := next((one for one in meetings if one.id == int(label[1])), None)):
        raise Refusal("meeting-gone")
    return meeting


async def going_on(turn: Turn, records: Records) -> Meeting | None:
    """A chat has at most one call that takes captions."""
    now = turn.services.now()
    return next((one for one in await records.meetings.of(turn.conversation, now) if one.ends > now), None)


def silence(meeting: Meeting) -> Refusal:
    return Refusal("meeting-silent", title=meeting.title).offering("button-meeting-pair", "/meeting pair")
