"""Has the image service make pictures."""

import zlib

from core.replies import File
from core.richtext import excerpt
from core.texts import Phrase, Refusal
from core.turn import Turn

LONGEST_PROMPT = 4000  # characters
LONGEST_SHOWN = 300


async def image(turn: Turn, words: str) -> None:
    prompt = words or turn.event.quote.strip()
    album, notes = await painted(turn, prompt)
    turn.say(Phrase("image-made", prompt=excerpt(prompt, LONGEST_SHOWN)), *notes, album=album)


async def painted(turn: Turn, prompt: str) -> tuple[list[File], list[Phrase]]:
    """At least one picture, and notes on any that are missing."""
    if not (painter := turn.services.studio.painter):
        raise Refusal("image-not-set-up")
    if not prompt:
        raise Refusal("image-usage")
    if len(prompt) > LONGEST_PROMPT:
        raise Refusal("image-prompt-long", limit=LONGEST_PROMPT)
    result = await turn.wait_for(painter.paint(turn.services.secrets.hide(prompt)), Phrase("image-making"))
    causes = list({repr(cause): cause for cause in result.failures}.values())
    if not result.pictures:
        raise Refusal("image-none-fetched", reason=causes[0])
    album = [
        File(f"image-{zlib.crc32(one.content):08x}.{_ending(one.media_type)}", one.content)
        for one in result.pictures
    ]
    missing = Phrase(
        "image-some-missing", missing=len(result.failures), count=len(album) + len(result.failures)
    )
    return album, [missing, *causes] if causes else []


def _ending(media_type: str) -> str:
    return "png" if media_type == "image/png" else "jpg"
