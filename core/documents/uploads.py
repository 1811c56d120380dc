"""Files that a person sends: offering to read one, remembering it until then, and fetching it."""

import asyncio
import json
import re
import zlib
from dataclasses import asdict

from core.delivery.platform import PlatformError, Throttled, Unreachable
from core.events import MAX_FILE_BYTES, Attachment
from core.preferences import Preference
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.web.records import UPLOAD

FETCH_PAUSES, LONGEST_WAIT = (0.2, 1.0, 3.0), 30  # seconds
_MARK = re.compile(r"#[0-9a-f]{8}")


async def offer_import(turn: Turn) -> None:
    attachments = turn.event.attachments
    async with turn.commit() as records:
        remembered = json.dumps([asdict(attachment) for attachment in attachments])
        await records.preferences.set(Preference.LAST_UPLOAD, turn.conversation.key, remembered)
        names = ", ".join(attachment.name for attachment in attachments)
        offer, label, command = "import-offer", "button-import", "/import"
        if all(attachment.name.lower().endswith(".vtt") for attachment in attachments):
            offer, label, command = "meeting-offer", "button-meeting-read", "/meeting"
        turn.say(Phrase(offer, names=names), buttons=[turn.button(label, f"{command} {_mark(attachments)}")])


async def offered(turn: Turn, arguments: str) -> tuple[Attachment, ...]:
    """The upload whose button was pressed, if one was."""
    if not _MARK.fullmatch(arguments):
        return ()
    attachments = await last_upload(turn)
    if arguments != _mark(attachments):
        raise Refusal("import-stale")
    return attachments


async def last_upload(turn: Turn) -> tuple[Attachment, ...]:
    async with turn.services.store.reading() as records:
        remembered = await records.preferences.get(Preference.LAST_UPLOAD, turn.conversation.key)
    return tuple(Attachment(**fields) for fields in json.loads(remembered or "[]"))


async def fetch(turn: Turn, attachment: Attachment) -> bytes:
    if attachment.size > MAX_FILE_BYTES:
        raise Refusal("import-too-large", name=attachment.name, limit=MAX_FILE_BYTES // 2**20)
    # By where the file is: it may be sent in the messenger and imported from the web page, or the other way.
    courier, is_on_page = turn.services.courier, attachment.handle.startswith(UPLOAD)
    platform = courier.page if is_on_page else courier.platforms[turn.conversation.platform]
    try:
        for pause in FETCH_PAUSES:
            try:
                return await platform.fetch(attachment)
            except Throttled as throttled:
                await asyncio.sleep(min(throttled.seconds, LONGEST_WAIT))
            except Unreachable:
                await asyncio.sleep(pause)
        return await platform.fetch(attachment)
    except PlatformError as error:
        raise Refusal("import-not-fetched", name=attachment.name, cause=str(error)) from error


def _mark(attachments: tuple[Attachment, ...]) -> str:
    """Names an upload, so that its button imports no later one."""
    return f"#{zlib.crc32(repr(attachments).encode()):08x}"
