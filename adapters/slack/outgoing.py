"""Writes styled text as a rich text block, where no character is markup, and as mrkdwn beside it."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from adapters.slack.manifest import SLASH_COMMAND
from core.replies import Button
from core.richtext import RichText, Span, Style
from core.texts import Phrase

Block = dict[str, Any]

MAX_TEXT_BYTES = 4000  # Slack says characters; counting bytes is safe however it counts them
MAX_BLOCK_CHARACTERS = 9000  # all blocks may take about 13,000, and the buttons need room
MAX_LABEL, BUTTONS_PER_BLOCK = 75, 25

_STYLES = {
    Style.BOLD: "bold",
    Style.INSERTED: "bold",
    Style.ITALIC: "italic",
    Style.STRIKE: "strike",
    Style.DELETED: "strike",
    Style.CODE: "code",
    Style.COMMAND: "code",
}
_COLOURS = {"/save ": "primary", "/approve ": "primary", "/doc approve ": "primary", "/discard ": "danger"}
# Hints name these as a file's caption, and an upload cannot carry a slash command.
_CAPTIONS = ("/import", "/meeting", "/style", "/transcribe")
_MARKERS = {"code": "`", "strike": "~", "italic": "_", "bold": "*"}
_LINKABLE = re.compile(r"(?:https?://[a-z0-9]|mailto:)[^\s<>|]{1,700}", re.I | re.A)


def fits(text: RichText) -> bool:
    if len(text.plain) > MAX_TEXT_BYTES:
        return False
    message = render(text, (), in_thread=False)  # where commands are spelled longest
    blocks = json.dumps(message["blocks"], ensure_ascii=False)
    return len(message["text"].encode()) <= MAX_TEXT_BYTES and len(blocks) <= MAX_BLOCK_CHARACTERS


def render(text: RichText, buttons: Sequence[Button], in_thread: bool) -> dict[str, Any]:
    spans = spelled(text, in_thread) if text.plain.strip() else [Span("…")]
    return {
        "text": "".join(map(_mrkdwn, spans)),
        "blocks": [{"type": "rich_text", "elements": list(_paragraphs(spans))}, *_actions(buttons)],
    }


def spelled(text: RichText, in_thread: bool) -> list[Span]:
    """With commands as they are typed there, and only links that Slack takes."""
    return [_spelled(span, in_thread) for span in _with_usable_links(text) if span.text]


def plain_text(text: str, longest: int = MAX_LABEL) -> Block:
    text = text.encode(errors="replace").decode().strip() or "…"
    return {
        "type": "plain_text",
        "text": text if len(text) <= longest else text[: longest - 1] + "…",
        "emoji": False,
    }


def remark(name: str, language: str, channel: str) -> str:
    """One of our own texts as mrkdwn, with a link to the channel."""
    return Phrase(name, channel=f"<#{channel}>").plain(language)


def context(mrkdwn: str) -> Block:
    return {"type": "context", "elements": [{"type": "mrkdwn", "text": mrkdwn, "verbatim": True}]}


def _with_usable_links(text: RichText) -> Iterator[Span]:
    """A URL that Slack would refuse, or read as a mention, is written out after its label instead."""
    for url, group in groupby(text.spans, lambda span: span.url):
        spans = list(group)
        if not url or Style.MENTION in spans[0].styles or (url.isascii() and _LINKABLE.fullmatch(url)):
            yield from spans
            continue
        yield from (Span(span.text, span.styles) for span in spans)
        if len(url) <= 750 and url != "".join(span.text for span in spans):
            yield Span(f" ({url})")


def _spelled(span: Span, in_thread: bool) -> Span:
    text = span.text.encode(errors="replace").decode()  # half an emoji cannot be sent
    if Style.COMMAND in span.styles and text.startswith("/"):
        text = ("!" if in_thread or text in _CAPTIONS else f"{SLASH_COMMAND} ") + text[1:]
    return replace(span, text=text)


def _paragraphs(spans: list[Span]) -> Iterator[Block]:
    runs = [(is_code, list(run)) for is_code, run in groupby(spans, lambda span: Style.PRE in span.styles)]
    for index, (is_code, run) in enumerate(runs):
        if is_code:
            code = {"type": "text", "text": "".join(span.text for span in run)}
            yield {"type": "rich_text_preformatted", "elements": [code]}
            continue
        # A code block brings its own line breaks.
        if index > 0:
            run[0] = replace(run[0], text=run[0].text.removeprefix("\n"))
        if index < len(runs) - 1:
            run[-1] = replace(run[-1], text=run[-1].text.removesuffix("\n"))
        if elements := [_element(span) for span in run if span.text]:
            yield {"type": "rich_text_section", "elements": elements}


def _element(span: Span) -> Block:
    if Style.MENTION in span.styles:
        return {"type": "user", "user_id": span.url}
    element: Block = {"type": "link", "url": span.url} if span.url else {"type": "text"}
    if styles := _styles(span):
        element["style"] = dict.fromkeys(styles, True)
    return element | {"text": span.text}


def _styles(span: Span) -> list[str]:
    return sorted({_STYLES[style] for style in span.styles if style in _STYLES})


def _mrkdwn(span: Span) -> str:
    text = escape(span.text)
    if Style.PRE in span.styles:
        return f"```{text}```"
    if span.url and Style.MENTION not in span.styles:
        return f"<{escape(span.url)}|{text}>"
    styles = _styles(span)
    for style, marker in _MARKERS.items():
        if style in styles and marker not in text and "\n" not in text and (words := text.strip()):
            text = text.replace(words, f"{marker}{words}{marker}", 1)
    return text


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _actions(buttons: Sequence[Button]) -> Iterator[Block]:
    elements = [
        {
            "type": "button",
            "action_id": f"button-{index}",
            "text": plain_text(button.label),
            "value": button.data,
        }
        | _colour(button.command)
        for index, button in enumerate(buttons)
    ]
    for start in range(0, len(elements), BUTTONS_PER_BLOCK):
        yield {"type": "actions", "elements": elements[start : start + BUTTONS_PER_BLOCK]}


def _colour(command: str) -> Block:
    words = f"{command} "
    return next(({"style": style} for start, style in _COLOURS.items() if words.startswith(start)), {})
