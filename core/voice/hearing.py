"""Turns a message's recordings into its words."""

from collections.abc import Sequence
from dataclasses import replace

from core.delivery.intake import LONGEST_QUOTE
from core.documents.views import LONGEST_REPLY
from core.events import Attachment, Event, Medium
from core.media import fetch_media
from core.model.port import ModelFailure
from core.replies import File
from core.richtext import excerpt
from core.texts import Phrase, Refusal
from core.turn import Turn


def is_to_be_heard(turn: Turn) -> bool:
    return any(one.medium == Medium.SOUND for one in (*turn.event.attachments, *turn.event.quoted_media))


async def hear(turn: Turn) -> None:
    """The sender's words go on as if typed, and anyone else's as a quote. A retry does not listen again."""
    event = turn.event
    rest = replace(
        event,
        attachments=tuple(one for one in event.attachments if one.medium != Medium.SOUND),
        quoted_media=event.quoted(Medium.PICTURE),
    )
    sent = [one for one in event.attachments if one.medium == Medium.SOUND]
    if sent and not event.forwarded:
        _show(turn, words := await transcript(turn, sent))
        said = f"“{words}”" if words.startswith("/") else words  # a model's text is never a command
        heard = replace(rest, text=f"{event.text}\n\n{said}".strip(), dictated=True)
    elif event.text.strip():
        words = await _replied_to(turn, sent or event.quoted(Medium.SOUND))
        heard = replace(_quoting(rest, words), forwarded=False)
    else:  # forwarded without a word
        _show(turn, words := await transcript(turn, sent))
        heard = replace(_quoting(rest, words), text=Phrase("hearing-question").plain(turn.language))
    await turn.go_on_as(heard)


def _quoting(event: Event, words: str) -> Event:
    return replace(event, quote=f"{event.quote}\n\n{words}".strip()[:LONGEST_QUOTE])


async def _replied_to(turn: Turn, files: Sequence[Attachment]) -> str:
    """A recording that cannot be heard does not cost the person the words that they typed."""
    try:
        words = await transcript(turn, files)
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
