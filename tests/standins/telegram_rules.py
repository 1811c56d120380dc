"""What the Bot API checks before it shows a message."""

import re
from itertools import combinations
from urllib.parse import urlsplit

STYLES = {"bold", "italic", "underline", "strikethrough", "code", "pre", "text_link"}


class Refusal(Exception):
    def __init__(self, description, status=400):
        self.status = status
        self.description = f"Bad Request: {description}" if status == 400 else description


def read_text(params):
    """The displayed text and its styled pieces."""
    text, entities = params.get("text", ""), params.get("entities", [])
    if "parse_mode" in params:
        raise Refusal("can't parse entities: this stand-in reads no markup")
    if not text.strip():
        raise Refusal("message text is empty")
    if len(text) > 4096:
        raise Refusal("message is too long")
    if sum(24 + len(entity.get("url", "").encode()) for entity in entities) > 9500:
        raise Refusal("ENTITIES_TOO_LONG")
    # Telegram drops the styles that break these two rules; refusing makes the loss visible.
    if len(entities) > 100:
        raise Refusal("too many entities")
    for a, b in combinations(entities, 2):
        overlap = a["offset"] < b["offset"] + b["length"] and b["offset"] < a["offset"] + a["length"]
        if overlap and {a["type"], b["type"]} & {"code", "pre"}:
            raise Refusal("code can't be combined with other entities")
    units = text.encode("utf-16-le")
    return text.strip(), [(entity["type"], _covered(units, entity)) for entity in entities]


def _covered(units, entity):
    start, end = 2 * entity["offset"], 2 * (entity["offset"] + entity["length"])
    if entity["type"] not in STYLES:
        raise Refusal("can't parse MessageEntity: Unsupported type specified")
    if not 0 <= start < end <= len(units):
        raise Refusal("entity ends after the end of the text")
    if entity["type"] == "text_link" and not _is_web_address(entity.get("url", "")):
        raise Refusal(f"entity URL '{entity.get('url')}' is invalid: Wrong HTTP URL")
    try:
        return units[start:end].decode("utf-16-le")
    except UnicodeDecodeError:
        raise Refusal("entity begins or ends in a middle of a UTF-16 symbol") from None


def _is_web_address(url):
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https", "tg") and "." in (parts.hostname or "") and parts.port != 0
    except ValueError:
        return False


def read_buttons(params):
    rows = params.get("reply_markup", {}).get("inline_keyboard", [])
    buttons = [(button["text"], button.get("callback_data", "")) for row in rows for button in row]
    if len(buttons) > 100 or any(len(row) > 8 for row in rows):
        raise Refusal("reply markup is too long")
    if not all(label and 1 <= len(data.encode()) <= 64 for label, data in buttons):
        raise Refusal("BUTTON_DATA_INVALID")
    return buttons


def read_menu(params):
    menu = [(entry["command"], entry["description"]) for entry in params.get("commands", [])]
    if len(menu) > 100:
        raise Refusal("BOT_COMMANDS_TOO_MUCH")
    if not all(re.fullmatch(r"[a-z0-9_]{1,32}", name) and 1 <= len(about) <= 256 for name, about in menu):
        raise Refusal("BOT_COMMAND_INVALID")
    return menu
