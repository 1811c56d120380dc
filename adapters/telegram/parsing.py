"""Parses updates. A field newer than aiogram should not cost a person their message."""

import logging
from collections.abc import Callable
from typing import Any

from aiogram.types import Update
from pydantic import ValidationError

from adapters.telegram import rich

log = logging.getLogger(__name__)

Fields = dict[str, Any]

_HOLDERS = ("message", "edited_message", "reply_to_message")
_ESSENTIAL = {
    "message_id", "date", "chat", "from", "sender_chat", "is_automatic_forward", "message_thread_id",
    "is_topic_message", "text", "caption", "document", "documents", "media_group_id", "quote",
    "reply_to_message", "forum_topic_created", "migrate_to_chat_id", "migrate_from_chat_id",
    "photo", "voice", "audio", "video_note",
}  # fmt: skip
_SOMEONE = {"type": "hidden_user", "date": 0, "sender_user_name": ""}


def parse(payload: Fields) -> Update | None:
    payload = _each_message(payload, _flattened)
    try:
        return Update.model_validate(payload)
    except ValidationError:
        log.warning("Telegram update %s is not fully understood", payload.get("update_id"))
    try:
        return Update.model_validate(_each_message(payload, _essential))
    except ValidationError:
        return None


def _each_message(fields: Fields, change: Callable[[Fields], Fields]) -> Fields:
    inner = {key: value for key, value in fields.items() if isinstance(value, dict)}
    changed = {key: change(_each_message(inner[key], change)) for key in _HOLDERS if key in inner}
    if "callback_query" in inner:
        changed["callback_query"] = _each_message(inner["callback_query"], change)
    return fields | changed


def _flattened(message: Fields) -> Fields:
    """A rich message as an ordinary one, with its files under `documents`."""
    if (blocks := message.get("rich_message")) is None:
        return message
    read = {"text": rich.text_of(blocks), "documents": list(rich.documents_of(blocks))}
    return message | read | {"rich_message": {"blocks": []}}


def _essential(message: Fields) -> Fields:
    forwarded = {"forward_origin": _SOMEONE} if "forward_origin" in message else {}
    return {key: value for key, value in message.items() if key in _ESSENTIAL} | forwarded
