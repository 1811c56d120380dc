"""The form of an answer in words, for a server that does not hold the model to a schema."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core.model.port import Request
from core.model.prompts import Prompts

prompts = Prompts("adapters.models")

_LONGEST_CHOICES = 300  # characters; the prompt was fitted to the window without them


def spelled_out(request: Request) -> Request:
    """Prompts leave the fields' names to the schema. They go last, which keeps a cached prefix."""
    *earlier, last = request.messages
    form = prompts("form", form=_sketch(request.schema or {}))
    return replace(request, messages=[*earlier, replace(last, text=f"{last.text}\n\n{form}")])


def _sketch(node: Mapping[str, Any]) -> str:
    """A fraction of the schema's length."""
    if "anyOf" in node:
        return " | ".join(map(_sketch, node["anyOf"]))
    if "properties" in node:
        fields = (f"{_quoted(name)}: {_sketch(one)}" for name, one in node["properties"].items())
        return f"{{{', '.join(fields)}}}"
    if "items" in node:
        least, most = node.get("minItems", 0), node.get("maxItems")
        count = "" if most is None else f" (exactly {most})" if least == most else f" ({least} to {most})"
        return f"[{_sketch(node['items'])}, …]{count}"
    if 0 < len(choices := " | ".join(map(_quoted, node.get("enum", ())))) <= _LONGEST_CHOICES:
        return choices
    length = f" (up to {node['maxLength']} characters)" if "maxLength" in node else ""
    return f"{node.get('type', 'any')}{length}"


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
