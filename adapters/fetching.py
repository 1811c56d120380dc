"""Fetches an address that nobody has vouched for: limited in size and time, and never a private one."""

import asyncio
import socket
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import aiohttp
from yarl import URL

from adapters.addresses import address, web_address
from core.texts import Refusal

MOST_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)
_LONGEST_HEADER = 2**16  # a site's Content-Security-Policy may pass aiohttp's 8 KB
_NAT64 = ip_network("64:ff9b::/96")


@dataclass(frozen=True)
class Fetched:
    url: str  # after any redirects
    status: int
    headers: Mapping[str, str]  # in any case
    media_type: str
    charset: str | None
    content: bytes


def is_public(place: IPv4Address | IPv6Address) -> bool:
    if isinstance(place, IPv6Address):
        translated = IPv4Address(place.packed[-4:]) if place in _NAT64 else None
        if inner := place.ipv4_mapped or place.sixtofour or translated:
            return is_public(inner)
        if place.is_site_local:
            return False
    return place.is_global and not (place.is_multicast or place.is_reserved)


@dataclass(frozen=True)
class Fetcher:
    private: Sequence[str] = ()  # hosts, HOST:PORT and networks that may be fetched although private
    most_bytes: int = 10 * 2**20
    seconds: float = 30

    def trusting(self, url: str) -> "Fetcher":
        """For a service that an owner has configured: its own host and port, but not where it redirects."""
        parsed = _checked(url)
        return replace(self, private=(*self.private, f"{parsed.host_subcomponent}:{parsed.port}"))

    async def get(self, url: str, headers: Mapping[str, str] | None = None) -> Fetched:
        """Raises a Refusal that names the cause, also for a status from 400 up."""
        first = _checked(url)
        try:
            async with asyncio.timeout(self.seconds):
                return await self._follow(first, headers or {})
        except TimeoutError as error:
            raise Refusal("fetch-slow", host=address(url), seconds=self.seconds) from error
        except (aiohttp.ClientError, OSError, ValueError) as error:
            cause = getattr(error, "strerror", "") or type(error).__name__
            raise Refusal("fetch-unreachable", host=address(url), cause=cause) from error

    async def _follow(self, first: URL, headers: Mapping[str, str]) -> Fetched:
        url, cookies = first, aiohttp.CookieJar(unsafe=True)  # many sites set one and redirect to see it
        for _ in range(MOST_REDIRECTS + 1):
            own = {"User-Agent": "Chancery", **(headers if url.origin() == first.origin() else {})}
            # Proxy variables are not read: a proxy would look the name up for itself.
            async with (
                aiohttp.ClientSession(
                    connector=_Guarded(self, url), cookie_jar=cookies, max_field_size=_LONGEST_HEADER
                ) as session,
                session.get(url, headers=own, allow_redirects=False) as response,
            ):
                if response.status not in _REDIRECTS or "Location" not in response.headers:
                    return await self._read(url, response)
                url = _checked(str(url.join(URL(response.headers["Location"]))))
        raise Refusal("fetch-redirects", host=address(str(first)))

    async def _read(self, url: URL, response: aiohttp.ClientResponse) -> Fetched:
        host = address(str(url))
        if response.status >= 400:
            raise Refusal("fetch-status", host=host, status=str(response.status))
        content = bytearray()
        async for piece in response.content.iter_chunked(2**16):  # counted after unpacking
            content += piece
            if len(content) > self.most_bytes:
                raise Refusal("fetch-large", host=host, megabytes=round(self.most_bytes / 2**20, 2))
        media_type, charset = response.content_type, response.charset
        return Fetched(str(url), response.status, response.headers, media_type, charset, bytes(content))

    def admits(self, url: URL, place: IPv4Address | IPv6Address) -> bool:
        names = {url.host, url.host_subcomponent, f"{url.host_subcomponent}:{url.port}"}
        return is_public(place) or any(one.lower() in names or _holds(one, place) for one in self.private)


class _Guarded(aiohttp.TCPConnector):
    """Judges the very address that is connected to, so a name cannot change between check and use."""

    def __init__(self, fetcher: Fetcher, url: URL) -> None:
        super().__init__(socket_factory=self._socket, happy_eyeballs_delay=None)  # a race would hide why
        self._fetcher, self._url = fetcher, url

    def _socket(self, info: aiohttp.AddrInfoType) -> socket.socket:
        family, kind, protocol, _, (host, *_) = info
        try:
            admitted = self._fetcher.admits(self._url, ip_address(host))
        except ValueError:  # a spelling such as 127.1, which the system would accept
            admitted = False
        if not admitted:
            raise Refusal("fetch-private", host=address(str(self._url)))
        return socket.socket(family, kind, protocol)


def _checked(text: str) -> URL:
    if not (url := web_address(text)):
        raise Refusal("fetch-address")
    return url


def _holds(network: str, place: IPv4Address | IPv6Address) -> bool:
    try:
        return place in ip_network(network, strict=False)
    except ValueError:  # a host's name
        return False
