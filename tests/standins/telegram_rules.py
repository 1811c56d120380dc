"""What the Bot API checks before it shows a message."""

import io
import math
import re
import time
from collections import defaultdict
from itertools import combinations
from urllib.parse import urlsplit

STYLES = {"bold", "italic", "underline", "strikethrough", "code", "pre", "text_link"}
_CONTENTS = {
    "text",
    "caption",
    "document",
    "photo",
    "sticker",
    "rich_message",
    "voice",
    "audio",
    "video_note",
}
_DETECTED = re.compile(
    r"https?://\w+\.\w\S*|\B@(?:[A-Za-z0-9_]{4,32}|gif|nft|pic|ufc|vid)\b"
    r"|(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@\w{3,32})?\b(?![/<>])"
)


class Refusal(Exception):
    def __init__(self, description, status=400, **parameters):
        self.status, self.parameters = status, parameters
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


def detected(params):
    """The mentions and command links that Telegram finds in a message by itself."""
    text, found = params["text"], []
    shields = [e for e in params.get("entities", []) if e["type"] in ("code", "pre", "text_link")]
    for match in _DETECTED.finditer(text):
        start, end = (len(text[:index].encode("utf-16-le")) // 2 for index in match.span())
        if not any(e["offset"] < end and start < e["offset"] + e["length"] for e in shields):
            found.append(match[0])
    return [word for word in found if word[0] in "@/"]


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
    if re.fullmatch(r"tg://user\?id=\d+", url):
        return True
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


def check_upload(content, is_photo):
    if not content:
        raise Refusal("file must be non-empty")
    if len(content) > 50 * 2**20:
        raise Refusal("Request Entity Too Large", 413)
    if not is_photo:
        return
    if len(content) > 10 * 2**20:
        raise Refusal(f"file of size {len(content)} bytes is too big for a photo")
    from PIL import Image

    try:
        short, long = sorted(Image.open(io.BytesIO(content)).size)
    except OSError:
        raise Refusal("IMAGE_PROCESS_FAILED") from None
    if short + long > 10_000 or long > 20 * short:
        raise Refusal("PHOTO_INVALID_DIMENSIONS")


def read_menu(params):
    menu = [(entry["command"], entry["description"]) for entry in params.get("commands", [])]
    # The cap on size is not published. Others have had 5,300 characters taken, and a little more refused.
    if len(menu) > 100 or sum(len((name + about).encode()) for name, about in menu) > 5300:
        raise Refusal("BOT_COMMANDS_TOO_MUCH")
    if not all(re.fullmatch(r"[a-z0-9_]{1,32}", name) and 1 <= len(about) <= 256 for name, about in menu):
        raise Refusal("BOT_COMMAND_INVALID")
    return menu


def passes_privacy_mode(message, bot, spoke_last):
    """Whether a group's message reaches a bot that is no admin. `spoke_last`: no other bot wrote since."""
    parent = message.get("reply_to_message", {})
    if not _CONTENTS & set(message):
        return True  # a service message
    if parent.get("from", {}).get("id") == bot["id"] and "forum_topic_created" not in parent:
        return True
    command = re.match(r"/\w+(?:@(\w+))?", message.get("text", ""))
    return bool(command) and (command[1].lower() == bot["username"] if command[1] else spoke_last)


class FloodControl:
    """The published limits, as (calls, seconds). Drafts and typing share theirs."""

    PRIVATE, GROUP, EVERYWHERE, ACTIONS = [(3, 3)], [(3, 3), (20, 60)], [(30, 1)], [(20, 5), (40, 30)]

    def __init__(self):
        self.clock = time.monotonic
        self.refusals = 0
        self._calls = defaultdict(list)

    def message(self, chat):
        self._count({("messages", chat): self.PRIVATE if chat > 0 else self.GROUP, "all": self.EVERYWHERE})

    def action(self, chat):
        self._count({("actions", chat): self.ACTIONS})

    def _count(self, limits):
        now = self.clock()
        for key, windows in limits.items():
            for calls, seconds in windows:
                if len(self._calls[key]) >= calls and (wait := self._calls[key][-calls] + seconds - now) > 0:
                    self.refusals += 1
                    wait = math.ceil(wait)
                    raise Refusal(f"Too Many Requests: retry after {wait}", 429, retry_after=wait)
        for key in limits:
            self._calls[key].append(now)
