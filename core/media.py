"""Fetches a message's picture or recording."""

from core.documents.uploads import fetch
from core.events import MAX_FILE_BYTES, Attachment
from core.texts import Refusal
from core.turn import Turn


async def fetch_media(turn: Turn, attachment: Attachment) -> bytes:
    if attachment.size <= MAX_FILE_BYTES:
        try:
            content = await fetch(turn, attachment)
        except Refusal as refusal:  # its words speak of an import
            raise Refusal("media-not-fetched", **refusal.phrase.arguments) from refusal
        if len(content) <= MAX_FILE_BYTES:
            return content
    raise Refusal("media-too-large", name=attachment.name, limit=MAX_FILE_BYTES // 2**20)
