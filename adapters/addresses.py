"""Web addresses: which are well formed, how one is shown, and what lies on the way to it."""

import ipaddress
import urllib.request

from yarl import URL


def web_address(text: str) -> URL | None:
    try:
        url = URL(text)
        return url if url.scheme in ("http", "https") and url.host and " " not in url.host else None
    except ValueError:
        return None


def is_loopback(url: str) -> bool:
    host = URL(url).host or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def address(url: str) -> str:
    """Host and port, without any password the URL holds."""
    return URL(url).host_port_subcomponent or ""


def proxy_for(url: str) -> str | None:
    """The environment's, except for this machine: a proxy must not see local prompts.

    In place of aiohttp's `trust_env`, which takes a thread for every request, and also logs in from ~/.netrc.
    """
    if is_loopback(url) or urllib.request.proxy_bypass(address(url)):
        return None
    proxies = urllib.request.getproxies()
    general = proxies.get("all", "")  # often SOCKS, which aiohttp does not speak
    proxy = proxies.get(URL(url).scheme) or (None if general.startswith("socks") else general or None)
    return proxy if not proxy or "://" in proxy else f"http://{proxy}"
