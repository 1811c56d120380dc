"""A delivery in a few lines. GitHub's run to many kilobytes, most of them addresses of its API."""

import json
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import parse_qsl

from adapters.plugins.api import Request
from core.richtext import excerpt

MOST_FIELDS, LONGEST_VALUE, LONGEST_TEXT = 25, 300, 1500

_TELLING = re.compile(r"action|type|title|subject|text|message|summary|body|status|state|conclusion|html_url")
_PLUMBING = re.compile(r"(?!html_url)(url|.*_url|node_id|gravatar_id|_links)")


def summary(request: Request) -> str:
    text = request.body.decode("utf-8-sig", "replace")
    payload = _payload(text, request.headers.get("Content-Type", ""))
    event = excerpt(request.headers.get("X-GitHub-Event", ""))
    if not isinstance(payload, dict | list):
        return excerpt(f"{event} {text}", LONGEST_TEXT) or "(empty)"
    fields = [one for one in islice(_fields(payload), 2000) if not (event and _PLUMBING.fullmatch(one[1]))]
    fields.sort(key=lambda field: not _TELLING.fullmatch(field[1]))
    lines = [
        f"{path}{key}: {excerpt(str(value), LONGEST_VALUE)}" for path, key, value in fields[:MOST_FIELDS]
    ]
    return "\n".join(filter(None, (event, *lines))) or "(empty)"


def _payload(text: str, media_type: str) -> object:
    """curl calls whatever it sends a form, so the type alone does not decide."""
    if media_type.startswith("application/x-www-form-urlencoded") and re.match(r"[\w.%-]+=\S*$", text):
        form = dict(parse_qsl(text))
        return _payload(form["payload"], "") if form.keys() == {"payload"} else form  # GitHub's default
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _fields(payload: dict[str, Any] | list[Any]) -> Iterator[tuple[str, str, object]]:
    """Each value with its path and key, the outer ones first."""
    waiting = deque([("", payload)])
    while waiting:
        path, holder = waiting.popleft()
        pairs = enumerate(holder[:5]) if isinstance(holder, list) else holder.items()
        for key, value in pairs:
            if isinstance(value, dict | list):
                waiting.append((f"{path}{key}.", value))
            elif value not in (None, ""):
                yield path, str(key), value
