"""The kinds of value that several groups of settings share."""

import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator


def _split(value: object) -> object:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


def _person(key: str) -> str:
    if not re.fullmatch(r"telegram:-?\d+|slack:\w+", key):
        raise ValueError(f"{key!r} should look like telegram:123 or slack:U456")
    return key


def _service(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or " " in url:
        raise ValueError("it should look like https://example.com/v1")
    return url.rstrip("/")


Commas = BeforeValidator(_split)
Owner = Annotated[str, AfterValidator(_person)]
Allowed = Annotated[str, AfterValidator(lambda key: key if key == "*" else _person(key))]
ServiceUrl = Annotated[str, AfterValidator(_service)]
