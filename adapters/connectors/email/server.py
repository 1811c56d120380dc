"""Where a mail server is, and how the connection to it is protected."""

import ssl
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from yarl import URL

from adapters.addresses import is_loopback
from core.texts import Refusal

SECONDS = 30
_PORTS = {"imaps": 993, "imap": 143, "smtps": 465, "smtp": 587}


class Security(Enum):
    TLS = auto()
    STARTTLS = auto()
    STARTTLS_IF_OFFERED = auto()
    NONE = auto()


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    security: Security
    authorities: str | None  # a file of certificates to trust in place of the system's

    @classmethod
    def at(cls, text: str, protocol: str, authorities: str | None) -> "Server":
        """A bare host means TLS, or STARTTLS on a port that is known to start in the clear."""
        wrong = Refusal("email-server", setting=f"CHANCERY_EMAIL_{protocol.upper()}", protocol=protocol)
        try:
            url = URL(text if "://" in text else f"//{text}")
            host, port = url.raw_host, url.explicit_port
        except ValueError:
            raise wrong from None
        scheme = url.scheme or (protocol if port in (25, 143, 587) else f"{protocol}s")
        upgraded = Security.STARTTLS_IF_OFFERED if is_loopback(str(url)) else Security.STARTTLS
        ways = {f"{protocol}s": Security.TLS, protocol: upgraded, f"{protocol}+plain": Security.NONE}
        if not host or url.user or scheme not in ways:
            raise wrong
        return cls(host, port or _PORTS[scheme.removesuffix("+plain")], ways[scheme], authorities)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    def tls(self) -> ssl.SSLContext:
        return _context(self.authorities)

    def upgrades(self, offered: bool) -> bool:
        """Whether to say STARTTLS now."""
        if self.security is Security.STARTTLS and not offered:
            raise Refusal("email-no-tls", host=str(self))
        return offered and self.security in (Security.STARTTLS, Security.STARTTLS_IF_OFFERED)

    def unreachable(self, error: BaseException) -> Refusal:
        cause = error if isinstance(error, ssl.SSLError) else error.__cause__ or error
        if isinstance(cause, ssl.SSLCertVerificationError):
            return Refusal("email-certificate", host=str(self), cause=cause.verify_message.rstrip("."))
        if isinstance(cause, ssl.SSLError):
            return Refusal("email-handshake", host=str(self))
        if isinstance(error, TimeoutError):
            return Refusal("fetch-slow", host=str(self), seconds=SECONDS)
        said = getattr(cause, "strerror", "") or type(cause).__name__
        return Refusal("fetch-unreachable", host=str(self), cause=said)


@cache
def _context(authorities: str | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=authorities)
    except OSError as error:
        raise Refusal("email-authorities", file=str(authorities)) from error
