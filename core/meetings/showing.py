"""What can be told of a meeting without a model: its state, and its latest words."""

from core.meetings.finding import meant, silence
from core.meetings.lines import lines_of
from core.meetings.records import MOST_CAPTIONS, Source
from core.meetings.views import Timing, ago, offers
from core.organizer.clock import zone_of
from core.texts import Phrase
from core.turn import Turn

NOW_SECONDS, NOW_LINES = 120, 6
QUIET = 120  # seconds without a caption that are worth a warning
MOST_LISTED = 10


async def show_state(turn: Turn, words: str = "") -> None:
    now = turn.services.now()
    async with turn.services.store.reading() as records:
        if not (meetings := await records.meetings.of(turn.conversation, now)) and not words:
            turn.say(Phrase("meeting-about"), Phrase("meeting-usage"))
            return
        meeting, zone = await meant(turn, records, words), await zone_of(turn, records)
        count = await records.meetings.count(meeting)
    is_live = meeting.ends > now
    state = "transcript" if meeting.source is Source.TRANSCRIPT else "live" if is_live else "ended"
    if is_live and count >= MOST_CAPTIONS:
        state = "full"
    heard = Phrase("meeting-heard", count=count, ago=ago((now - meeting.heard).total_seconds()))
    others = [f"{one.label} {one.title}" for one in meetings if one.id != meeting.id][:MOST_LISTED]
    buttons = offers(meeting, *(["now"] if is_live else []), "catchup", "minutes") if count else []
    turn.say(
        Phrase("meeting-state", title=meeting.title, label=meeting.label, state=state),
        heard if count else Phrase("meeting-unheard"),
        Timing(meeting, zone).deletion,
        *([Phrase("meeting-others", list="; ".join(others))] if others else []),
        Phrase("meeting-usage"),
        buttons=[turn.button(*offer) for offer in buttons],
    )


async def show_now(turn: Turn, words: str = "") -> None:
    async with turn.services.store.reading() as records:
        meeting, zone = await meant(turn, records, words), await zone_of(turn, records)
        captions = await records.meetings.captions(meeting, NOW_SECONDS)
    if not (lines := lines_of(captions)[-NOW_LINES:]):
        raise silence(meeting)
    now, timing = turn.services.now(), Timing(meeting, zone)
    age, is_live = (now - meeting.tied).total_seconds() - max(one.end for one in lines), meeting.ends > now
    said = [Phrase("meeting-line", at=timing.at(one.start), text=one.said) for one in lines]
    if is_live:
        heading = Phrase("meeting-now", title=meeting.title, ago=ago(age))
        note = Phrase("meeting-quiet" if age > QUIET else "meeting-provisional")
        paragraphs = [turn.text(heading), turn.lines(said), turn.text(note)]
    else:
        paragraphs = [turn.text(Phrase("meeting-last-words", title=meeting.title)), turn.lines(said)]
    buttons = offers(meeting, "now" if is_live else "minutes", "catchup")
    turn.say(*paragraphs, buttons=[turn.button(*offer) for offer in buttons])
