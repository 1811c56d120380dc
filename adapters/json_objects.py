"""JSON from a server or a file, which may not be the object that it should be."""

import json
from typing import Any

Json = dict[str, Any]


def json_object(source: bytes) -> Json | None:
    try:
        value = json.loads(source)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None
