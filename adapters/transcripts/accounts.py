"""What an owner has set up at Google or Microsoft."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Account:
    """Whatever is not set is empty."""

    service: str  # as people call it
    prefix: str  # of its settings, for messages
    api_url: str
    token_url: str
    token_file: Path  # holds the refresh token that has replaced the configured one
    client_id: str
    client_secret: str = field(repr=False)
    refresh_token: str = field(repr=False)
    user: str = ""  # whose meetings an application reads
