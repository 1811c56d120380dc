"""What Slack checks before it shows a message, and how it displays one."""

import json
import re


class Refusal(Exception):
    """Carries Slack's error code."""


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
    _require(len(blocks) <= 50)
    paragraphs, styled, buttons = [], [], []
    for block in blocks:
        _require(block.get("type") in ("rich_text", "actions") and block.get("elements"))
        if block["type"] == "actions":
            buttons += _buttons(block["elements"])
        else:
            paragraphs += [_paragraph(part, styled) for part in block["elements"]]
    return ("\n".join(paragraphs) if blocks else _mrkdwn(text)), styled, buttons


def _paragraph(part, styled):
    _require(part.get("type") in ("rich_text_section", "rich_text_preformatted") and part.get("elements"))
    for element in part["elements"]:
        styles = element.get("style", {})
        _require(element.get("type") in ("text", "link") and element.get("text"))
        _require(set(styles) <= {"bold", "italic", "strike", "code"})
        styled += [(style, element["text"]) for style, on in styles.items() if on]
        if element["type"] == "link":
            _require(re.fullmatch(r"[a-zA-Z]+:\S{1,3000}", element.get("url", "")))
            styled.append(("link", element["text"]))
    text = "".join(element["text"] for element in part["elements"])
    if part["type"] == "rich_text_preformatted":
        styled.append(("pre", text))
    return text


def _buttons(elements):
    _require(len(elements) <= 25 and len({e.get("action_id") for e in elements}) == len(elements))
    for element in elements:
        _require(element.get("type") == "button" and element["text"]["type"] == "plain_text")
        _require(1 <= len(element["text"]["text"]) <= 75 and 1 <= len(element.get("value", "")) <= 2000)
    return [(element["text"]["text"], element["value"]) for element in elements]


def _mrkdwn(text):
    text = re.sub(r"<(?:[^<>|]*\|)?([^<>]*)>", r"\1", text)
    text = re.sub(r"(?<!\w)([*_~`])(\S(?:.*?\S)?)\1(?!\w)", r"\2", text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _require(condition):
    if not condition:
        raise Refusal("invalid_blocks")
