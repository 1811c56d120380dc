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


def split_address(address: str) -> tuple[str, int]:
    """`HOST:PORT`, or a port alone for loopback."""
    found = re.fullmatch(r"(?:\[?(.*?)\]?:)?([0-9]{1,5})", address)
    if not found or int(found[2]) > 65535:
        raise ValueError(f"{address!r} should look like 127.0.0.1:8080")
    return found[1] or "127.0.0.1", int(found[2])


def listening_address(address: str) -> str:
    split_address(address)
    return address


def address_or_off(address: str) -> str:
    return "off" if address.lower() == "off" else listening_address(address)


def public_url(url: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", url):
        raise ValueError("it should look like https://chancery.example.com")
    return url.rstrip("/")


Commas = BeforeValidator(_split)
Owner = Annotated[str, AfterValidator(_person)]
Allowed = Annotated[str, AfterValidator(lambda key: key if key == "*" else _person(key))]
ServiceUrl = Annotated[str, AfterValidator(_service)]
