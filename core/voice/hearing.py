"""Turns a message's recordings into its words."""

from collections.abc import Sequence
from dataclasses import replace

from core.delivery.intake import LONGEST_QUOTE
from core.documents.views import LONGEST_REPLY
from core.events import Attachment, Medium
from core.media import fetch_media
from core.model.port import ModelFailure
from core.replies import File
from core.richtext import excerpt
from core.texts import Phrase, Refusal
from core.turn import Turn


def is_to_be_heard(turn: Turn) -> bool:
    """Typed words that reply to a recording are still answered where nothing can transcribe it."""
    event = turn.event
    is_quoted = event.quoted(Medium.SOUND) and turn.services.transcriber
    return bool(is_quoted) or any(one.medium == Medium.SOUND for one in event.attachments)


async def hear(turn: Turn) -> None:
    """The turn goes on as if the words had been typed, and a retry does not listen again."""
    event = turn.event
    rest = replace(
        event,
        attachments=tuple(one for one in event.attachments if one.medium != Medium.SOUND),
        quoted_media=event.quoted(Medium.PICTURE),
    )
    if own := [one for one in event.attachments if one.medium == Medium.SOUND]:
        words = await transcript(turn, own)
        said = f"“{words}”" if words.startswith("/") else words  # a model's text is never a command
        _show(turn, words)
        await turn.go_on_as(replace(rest, text=f"{event.text}\n\n{said}".strip(), dictated=True))
    else:
        quote = f"{event.quote}\n\n{await _replied_to(turn)}".strip()
        await turn.go_on_as(replace(rest, quote=quote[:LONGEST_QUOTE]))


async def _replied_to(turn: Turn) -> str:
    """A recording that is silent or unreadable does not cost the person the words that they typed."""
    try:
        words = await transcript(turn, turn.event.quoted(Medium.SOUND))
    except ModelFailure:
        raise
    except Refusal as refusal:
        turn.say(refusal.phrase)
        return ""
    _show(turn, words)
    return words


async def transcribe(turn: Turn, _: str) -> None:
    _show(turn, await transcript(turn, recordings(turn)))


def recordings(turn: Turn) -> Sequence[Attachment]:
    """For a command. Any file but a picture is tried, since a video has sound too."""
    sent = [one for one in turn.event.attachments if one.medium != Medium.PICTURE]
    if not (found := sent or turn.event.quoted(Medium.SOUND)):
        raise Refusal("transcribe-how", platform=turn.conversation.platform)
    return found


async def transcript(turn: Turn, files: Sequence[Attachment]) -> str:
    if not (transcriber := turn.services.transcriber):
        raise Refusal("hearing-not-set-up")

    async def listen() -> list[str]:
        return [
            await transcriber.transcribe(await fetch_media(turn, file), file.name, turn.language)
            for file in files
        ]

    parts = await turn.wait_for(listen(), Phrase("hearing-doing"))
    words = "\n\n".join(part.strip() for part in parts if any(map(str.isalnum, part)))
    if not words:
        raise Refusal("hearing-silence")
    return turn.services.secrets.hide(words.replace("\0", "").encode(errors="replace").decode())


def _show(turn: Turn, words: str) -> None:
    if len(words) <= LONGEST_REPLY:
        turn.say(Phrase("hearing-heard", words=words))
    else:
        opening = Phrase("hearing-heard", words=excerpt(words, LONGEST_REPLY // 4))
        turn.say(opening, Phrase("hearing-in-file"), file=File("transcript.txt", words.encode()))
