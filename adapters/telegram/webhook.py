"""Takes updates that Telegram posts."""

from dataclasses import dataclass, field

from adapters.http import HttpServer


@dataclass(frozen=True)
class Webhook:
    server: HttpServer
    url: str
    secret: str = field(default="", repr=False)
