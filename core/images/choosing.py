"""Which pictures a request is about. Only the way to fetch the latest ones is kept, never their content."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from core.events import Attachment, Medium
from core.images.service import Developed
from core.media import fetch_media
from core.preferences import Preference
from core.replies import File
from core.texts import Phrase, Refusal
from core.turn import Turn

MOST_PICTURES = 10  # as in a full album


@dataclass
class Chosen:
    pictures: list[Developed] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)  # on what is left out


async def chosen_pictures(turn: Turn, made: Sequence[File] = ()) -> Chosen:
    """Those just `made`, else those sent or replied to, else the last that were sent in this conversation."""
    event = turn.event
    sent = [one for one in event.attachments if one.medium != Medium.SOUND] or event.quoted(Medium.PICTURE)
    if not (files := made or sent or await _remembered(turn)):
        raise Refusal("look-how", platform=turn.conversation.platform)
    if len(files) > MOST_PICTURES:
        raise Refusal("picture-too-many", limit=MOST_PICTURES)
    chosen = await turn.wait_for(_developed(turn, files), Phrase("picture-opening", count=len(files)))
    if sent:
        await _remember(turn, sent)
    return chosen


async def _developed(turn: Turn, files: Sequence[Attachment | File]) -> Chosen:
    if not (darkroom := turn.services.studio.darkroom):
        raise Refusal("text-only")
    chosen, refusals = Chosen(), list[Refusal]()
    for place, file in enumerate(files, 1):
        try:
            content = file.content if isinstance(file, File) else await fetch_media(turn, file)
            developed = await darkroom.develop(file.name, content)
        except Refusal as refusal:
            refusals.append(refusal)
            chosen.notes.append(Phrase("picture-left-out", place=place, reason=refusal.phrase))
        else:
            chosen.pictures.append(developed)
            chosen.names.append(file.name)
            chosen.notes += [Phrase("picture-first-only", name=file.name)] if developed.has_more else []
    if not chosen.pictures:
        raise refusals[0]
    return chosen


async def _remember(turn: Turn, sent: Sequence[Attachment]) -> None:
    # With the sender's key, by which erasing them finds it.
    value = json.dumps({"by": turn.event.sender.key, "files": list(map(asdict, sent))})
    async with turn.services.store.writing() as records:
        await records.preferences.set(Preference.LAST_PICTURES, turn.conversation.key, value)


async def _remembered(turn: Turn) -> list[Attachment]:
    async with turn.services.store.reading() as records:
        value = await records.preferences.get(Preference.LAST_PICTURES, turn.conversation.key)
    return [Attachment(**fields) for fields in json.loads(value)["files"]] if value else []
