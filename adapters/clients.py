"""Connections to other servers. httpx is imported on first use, since an ordinary turn does not need it."""

import ssl
from functools import cache
from typing import TYPE_CHECKING

from adapters.addresses import is_loopback

if TYPE_CHECKING:
    import httpx


def new_client(url: str, headers: dict[str, str] | None = None) -> "httpx.AsyncClient":
    """Reads have no limit here: each caller knows how much silence is too much."""
    import httpx

    return httpx.AsyncClient(
        base_url=url,
        headers=headers,
        timeout=httpx.Timeout(None, connect=10),
        limits=httpx.Limits(max_connections=None),
        trust_env=not is_loopback(url),  # a proxy must not see local prompts
        verify=tls(),
    )


@cache
def tls() -> ssl.SSLContext:
    """Reading the certificates takes a tenth of a second, so all clients share them."""
    import httpx

    return httpx.create_ssl_context()
