"""Where things listen and are reached: the kinds of setting, and reading their values."""

import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator


def split_address(address: str) -> tuple[str, int]:
    """`HOST:PORT`, or a port alone for loopback."""
    found = re.fullmatch(r"(?:\[?(.*?)\]?:)?([0-9]{1,5})", address)
    if not found or int(found[2]) > 65535:
        raise ValueError(f"{address!r} should look like 127.0.0.1:8080")
    return found[1] or "127.0.0.1", int(found[2])


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _listening(address: str) -> str:
    split_address(address)
    return address


def _listening_or_off(address: str) -> str:
    return "off" if address.lower() == "off" else _listening(address)


def _public(url: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", url) or urlsplit(url).port == 0:
        raise ValueError("it should look like https://chancery.example.com")
    return url.rstrip("/")


def _service(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or " " in url:
        raise ValueError("it should look like https://example.com/v1")
    return url.rstrip("/")


Listening = Annotated[str, AfterValidator(_listening)]
ListeningOrOff = Annotated[str, AfterValidator(_listening_or_off)]
PublicUrl = Annotated[str, AfterValidator(_public)]
ServiceUrl = Annotated[str, AfterValidator(_service)]
