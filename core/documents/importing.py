"""Bringing a file in as a document."""

import json
from dataclasses import asdict
from importlib.resources import files

from core.delivery.platform import PlatformError
from core.documents.shelf import make_open, stamp
from core.documents.views import outline
from core.events import MAX_FILE_BYTES, Attachment
from core.preferences import Preference
from core.texts import Phrase, Refusal
from core.turn import Turn

OUTLINE_LINES = 30  # in the reply to an import; `/outline` has them all


async def offer_import(turn: Turn) -> None:
    attachments = turn.event.attachments
    async with turn.commit() as records:
        remembered = json.dumps([asdict(attachment) for attachment in attachments])
        await records.preferences.set(Preference.LAST_UPLOAD, turn.conversation.key, remembered)
        names = ", ".join(attachment.name for attachment in attachments)
        turn.say(Phrase("import-offer", names=names), buttons=[turn.button("button-import", "/import")])


async def import_files(turn: Turn, arguments: str) -> None:
    attachments = turn.event.attachments or (() if arguments else await _last_upload(turn))
    if not attachments:
        raise Refusal("import-how", platform=turn.conversation.platform)
    await _import(turn, [(attachment.name, await _fetch(turn, attachment)) for attachment in attachments])


async def open_sample(turn: Turn, _: str) -> None:
    name = f"sample-{turn.language}.md"
    await _import(
        turn, [(name, files("core.documents").joinpath("samples", name).read_bytes())], "sample-try"
    )


async def _import(turn: Turn, contents: list[tuple[str, bytes]], advice: str = "import-next") -> None:
    read = [(name, await turn.services.formats.read(name, content)) for name, content in contents]
    async with turn.commit() as records:
        for name, imported in read:
            card = await records.documents.add(turn.conversation, name, imported, stamp(turn, "import", name))
            await make_open(turn, records, card)
            lines = outline(imported.document, turn.language)
            more = [Phrase("outline-more", count=len(lines) - OUTLINE_LINES)] if lines[OUTLINE_LINES:] else []
            turn.say(
                Phrase("import-done", title=card.title, count=len(imported.document.articles)),
                turn.lines([*lines[:OUTLINE_LINES], *more]),
                turn.lines(imported.notes),
                Phrase(advice),
            )
        await records.preferences.set(Preference.LAST_UPLOAD, turn.conversation.key, None)


async def _last_upload(turn: Turn) -> tuple[Attachment, ...]:
    async with turn.services.store.reading() as records:
        remembered = await records.preferences.get(Preference.LAST_UPLOAD, turn.conversation.key)
    return tuple(Attachment(**fields) for fields in json.loads(remembered or "[]"))


async def _fetch(turn: Turn, attachment: Attachment) -> bytes:
    if attachment.size > MAX_FILE_BYTES:
        raise Refusal("import-too-large", name=attachment.name, limit=MAX_FILE_BYTES // 2**20)
    try:
        return await turn.services.courier.platforms[turn.conversation.platform].fetch(attachment)
    except PlatformError as error:
        raise Refusal("import-not-fetched", name=attachment.name, cause=str(error)) from error
