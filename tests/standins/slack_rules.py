"""What Slack checks before it shows a message, and how it displays one."""

import json
import math
import re
import time
from collections import defaultdict

from markdown_it import MarkdownIt

TEAM, BOT_USER = "T1", "UBOT"
# With the methods that fail without each.
SCOPES = {
    **dict.fromkeys(("app_mentions:read", "commands", "groups:history", "im:history", "mpim:history"), ()),
    **dict.fromkeys(
        ("channels:read", "groups:read", "mpim:read"), ("users.conversations", "conversations.info")
    ),
    "channels:history": ("conversations.replies",),
    "chat:write": (
        *("chat.postMessage", "chat.update", "chat.delete", "assistant.threads.setStatus"),
        *("chat.startStream", "chat.appendStream", "chat.stopStream"),
    ),
    "files:read": ("files.info",),
    "files:write": ("files.getUploadURLExternal", "files.completeUploadExternal"),
    "im:write": ("conversations.open",),
    "users:read": ("users.info",),
}
_PER_MINUTE = {
    **dict.fromkeys(("chat.startStream", "chat.stopStream"), 20),
    **dict.fromkeys(("chat.update", "chat.delete", "conversations.open", "conversations.replies"), 50),
    **dict.fromkeys(("users.conversations", "conversations.info"), 50),
    "apps.connections.open": 10,  # one a minute, with bursts tolerated
    "assistant.threads.setStatus": 600,
}
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["strikethrough", "table"])


class Refusal(Exception):
    """Carries Slack's error code."""


class RateLimits:
    """Set `on` to get a 429 wherever Slack would give one."""

    def __init__(self):
        self.on = False
        self.refused = []
        self._calls = defaultdict(list)

    def wait(self, method, channel):
        if not self.on:
            return 0
        is_post, now = method == "chat.postMessage", time.monotonic()
        key, most, span = (channel, 3, 3) if is_post else (method, _PER_MINUTE.get(method, 100), 60)
        calls = self._calls[key] = [at for at in self._calls[key] if at > now - span]
        if len(calls) < most:
            calls.append(now)
            return 0
        self.refused.append(method)
        return math.ceil(calls[0] + span - now)


def escape(text):
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def read_message(params):
    """The displayed text, its styled pieces and its buttons."""
    text, blocks = params.get("text") or "", params.get("blocks") or []
    blocks = json.loads(blocks) if isinstance(blocks, str) else blocks
    if not text and not blocks:
        raise Refusal("no_text")
    # Slack would cut an overlong post and deliver a ping; refusing makes either visible.
    if len(text.encode()) > 4000:
        raise Refusal("msg_too_long")
    if re.search(r"<[!@]", text):
        raise Refusal("would_ping")
    if len(json.dumps(blocks, ensure_ascii=False)) > 13_000:
        raise Refusal("msg_blocks_too_long")
    return read_blocks(blocks, 50) if blocks else (_mrkdwn(text), [], [])


def read_blocks(blocks, most):
    named = [block["block_id"] for block in blocks if "block_id" in block]
    require(len(blocks) <= most and len(set(named)) == len(named))
    paragraphs, styled, buttons = [], [], []
    for block in blocks:
        match block:
            case {"type": "actions", "elements": [_, *_] as elements}:
                buttons += _buttons(elements)
                styled += [(one["style"], one["text"]["text"]) for one in elements if "style" in one]
            case {"type": "rich_text", "elements": [_, *_] as parts}:
                paragraphs += [_paragraph(part, styled) for part in parts]
            case {"type": "context", "elements": [{"type": "mrkdwn", "text": text}]}:
                require(text and not re.search(r"<[!@]", text))
                paragraphs.append(_mrkdwn(text))
            case {"type": "header", "text": text} | {"type": "input", "label": text}:
                paragraphs.append(read_plain(text, 150))
            case _:
                require(block.get("type") == "divider")
    return "\n".join(paragraphs), styled, buttons


def read_plain(text, longest):
    require(text["type"] == "plain_text" and 1 <= len(text["text"]) <= longest)
    return text["text"]


def read_markdown_text(markdown):
    """A stream's displayed text, and whatever Slack would make more than words of."""
    if len(markdown) > 12_000:
        raise Refusal("msg_too_long")
    if re.search(r"<[!@]|@(?:here|channel|everyone)\b", markdown):
        raise Refusal("would_ping")
    tokens = [part for token in _MARKDOWN.parse(markdown) for part in (token, *(token.children or ()))]
    breaks = {
        "softbreak": "\n",
        "hardbreak": "\n",
        "paragraph_close": "\n\n",
        "paragraph_open": "",
        "inline": "",
    }
    text = "".join(breaks.get(token.type, token.content) for token in tokens).strip()
    styled = [(token.type, token.content) for token in tokens if token.type not in ("text", *breaks)]
    styled += [("link", url) for url in re.findall(r"https?://\S+|www\.\w\S+", text)]
    return text.replace("\u2060", ""), styled


def _paragraph(part, styled):
    require(part.get("type") in ("rich_text_section", "rich_text_preformatted") and part.get("elements"))
    for element in part["elements"]:
        if element.get("type") == "user":
            require(re.fullmatch(r"[UW][A-Z0-9]+", element["user_id"]))
            styled.append(("user", element["user_id"]))
            continue
        styles = element.get("style", {})
        require(element.get("type") in ("text", "link") and element.get("text"))
        require(set(styles) <= {"bold", "italic", "strike", "code"})
        styled += [(style, element["text"]) for style, on in styles.items() if on]
        if element["type"] == "link":
            require(re.fullmatch(r"[a-zA-Z]+:\S{1,3000}", element.get("url", "")))
            styled.append(("link", element["text"]))
    text = "".join(element.get("text") or f"@{element['user_id']}" for element in part["elements"])
    if part["type"] == "rich_text_preformatted":
        styled.append(("pre", text))
    return text


def _buttons(elements):
    require(len(elements) <= 25 and len({e.get("action_id") for e in elements}) == len(elements))
    for element in elements:
        require(element.get("type") == "button" and element.get("style") in (None, "primary", "danger"))
        require(read_plain(element["text"], 75) and 1 <= len(element.get("value", "")) <= 2000)
    return [(element["text"]["text"], element["value"]) for element in elements]


def _mrkdwn(text):
    text = re.sub(r"<(?:[^<>|]*\|)?([^<>]*)>", r"\1", text)
    text = re.sub(r"(?<!\w)([*_~`])(\S(?:.*?\S)?)\1(?!\w)", r"\2", text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def require(condition):
    if not condition:
        raise Refusal("invalid_blocks")
