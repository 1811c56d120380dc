"""Takes in a finished transcript. It is a meeting of its own, so it overwrites no live captions."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import PurePath

from core.documents.uploads import fetch
from core.events import Attachment
from core.jobs.views import duration
from core.meetings.links import call_in
from core.meetings.records import MOST_CAPTIONS, Caption, Meeting, Source
from core.meetings.transcripts import Cue, Transcripts
from core.meetings.views import Timing, offers
from core.organizer.clock import zone_of
from core.preferences import Preference
from core.richtext import excerpt
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn

LATE = timedelta(hours=12)  # a call may be tied this long after it ended; yesterday's is not meant
LONGEST_NAME = 100  # characters


async def read_files(turn: Turn, attachments: Sequence[Attachment]) -> None:
    read = [
        _captions(await _transcripts(turn).of_file(await fetch(turn, attachment)))
        for attachment in attachments
    ]
    async with turn.commit() as records:
        for attachment, captions in zip(attachments, read, strict=True):
            await _add(turn, records, excerpt(PurePath(attachment.name).stem, LONGEST_NAME), captions)
        await records.preferences.set(Preference.LAST_UPLOAD, turn.conversation.key, None)


async def read_call(turn: Turn, words: str) -> None:
    """With a link, that call's latest transcript, however old. Without, that of the call that is tied."""
    call, since = call_in(words), 0.0
    if not words:
        async with turn.services.store.reading() as records:
            meetings = await records.meetings.of(turn.conversation, turn.services.now())
        if tied := next((one for one in meetings if one.link), None):
            call, since = call_in(tied.link), (tied.began or tied.tied - LATE).timestamp()
    if not call:
        raise Refusal("meeting-transcript-usage")
    transcript = await turn.slowly(_transcripts(turn).of_call(call, since))
    async with turn.commit() as records:
        await _add(turn, records, call.title, _captions(transcript.cues), transcript.began)


def _transcripts(turn: Turn) -> Transcripts:
    if not turn.services.transcripts:
        raise Refusal("meeting-no-transcripts")
    return turn.services.transcripts


def _captions(cues: Sequence[Cue]) -> list[Caption]:
    spoken = [cue for cue in cues if cue.text.strip()]
    if not spoken:
        raise Refusal("meeting-transcript-empty")
    if len(spoken) > MOST_CAPTIONS:
        raise Refusal("meeting-transcript-long", limit=MOST_CAPTIONS)
    return [
        Caption(
            stream="",
            block=block,
            revision=0,
            speaker=excerpt(cue.speaker, LONGEST_NAME),
            text=" ".join(cue.text.split()),
            start=max(cue.start, 0.0),
            end=max(cue.start, cue.end, 0.0),
        )
        for block, cue in enumerate(spoken)
    ]


async def _add(
    turn: Turn, records: Records, title: str, captions: Sequence[Caption], began: datetime | None = None
) -> None:
    now, chat = turn.services.now(), turn.conversation.whole_chat.key
    expires = now + turn.services.meetings.kept_for
    meeting = Meeting(
        chat, turn.event.sender.key, Source.TRANSCRIPT, title, "", now, now, expires, now, began
    )
    meeting = await records.meetings.add(meeting)
    await records.meetings.revise(meeting, captions)
    names = ", ".join(dict.fromkeys(one.speaker for one in captions if one.speaker))
    length = duration(max(one.end for one in captions) - min(one.start for one in captions))
    timing = Timing(meeting, await zone_of(turn, records))
    turn.say(
        Phrase("meeting-transcript-read", title=title, label=meeting.label, length=length),
        *([Phrase("meeting-transcript-held", began=timing.began)] if began else []),
        Phrase("minutes-speakers", names=excerpt(names, 500)) if names else Phrase("meeting-no-names"),
        timing.deletion,
        buttons=[turn.button(*offer) for offer in offers(meeting, "minutes", "catchup")],
    )
