"""Takes payloads that Slack posts."""

from dataclasses import dataclass, field

from adapters.http import HttpServer


@dataclass(frozen=True)
class HttpMode:
    server: HttpServer
    signing_secret: str = field(repr=False)
