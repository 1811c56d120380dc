"""Real mail servers on loopback: pymap for IMAP and aiosmtpd for SMTP."""

import asyncio
import ssl
from argparse import Namespace
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

import trustme
from aiosmtpd.smtp import SMTP, AuthResult
from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import DictBackend
from pymap.imap import IMAPServer
from pymap.parsing.message import AppendMessage
from pymap.parsing.specials import Flag
from pysasl.hashing import Cleartext

ADDRESS, PASSWORD = "office@firm.example", 'an "app" password'
RECEIVED = datetime(2027, 1, 1, 9, tzinfo=UTC)


def certified(folder):
    """A server's TLS context, and the file of the authority that vouches for it."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(folder / "authority.pem")
    return context, folder / "authority.pem"


class Imap:
    def __init__(self, port, folders):
        self.place, self.port, self._folders = f"127.0.0.1:{port}", port, folders

    async def add_folder(self, name):
        await self._folders.add_mailbox(name)

    async def deliver(self, raw, folder="INBOX", flags=(), received=RECEIVED):
        message = AppendMessage(raw.replace(b"\n", b"\r\n"), received, frozenset(map(Flag, flags)))
        await (await self._folders.get_mailbox(folder)).append(message)

    async def flags(self, folder="INBOX"):
        messages = (await self._folders.get_mailbox(folder)).messages()
        return [sorted(map(bytes, one.permanent_flags)) async for one in messages]

    async def renumber(self):
        (await self._folders.get_mailbox("INBOX"))._uid_validity += 1


@asynccontextmanager
async def imap_server(tls=None, starttls=None, without_search=()):
    """With `starttls` it takes no password before that."""
    given = Namespace(
        host=None, port=0, debug=False, cert=None, key=None, tls=bool(starttls), proxy_protocol=None
    )
    vars(given).update(demo_data=False, demo_user=ADDRESS, demo_password=PASSWORD)
    backend, config = await DictBackend.init(
        given, hash_context=Cleartext(), ssl_context=starttls or tls, disable_search_keys=without_search
    )
    async with backend.login.demo_user_identity.new_session() as session:
        folders = session.mailbox_set
    serve = IMAPServer(backend.login, config)
    async with await asyncio.start_server(
        lambda reader, writer: serve(reader, writer, SocketInfoLocal(writer)), "127.0.0.1", 0, ssl=tls
    ) as server:
        yield Imap(server.sockets[0].getsockname()[1], folders)


@dataclass
class Smtp:
    port: int = 0
    accepted: list = field(default_factory=list)  # envelopes
    logins: list = field(default_factory=list)  # whether each was encrypted
    verdict: str | None = "250 2.0.0 Queued"  # None hangs up instead

    @property
    def place(self):
        return f"127.0.0.1:{self.port}"

    def authenticate(self, server, session, envelope, mechanism, given):
        self.logins.append(bool(server.transport.get_extra_info("ssl_object")))
        return AuthResult(
            success=(given.login, given.password) == (ADDRESS.encode(), PASSWORD.encode()), handled=False
        )

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody"):
            return "550 5.1.1 User unknown"
        envelope.rcpt_tos.append(address)
        return "250 2.1.5 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.verdict is None:
            server.transport.abort()
        elif self.verdict.startswith("250"):
            self.accepted.append(envelope)
        return self.verdict or "250 Unheard"


@asynccontextmanager
async def smtp_server(tls=None, starttls=None):
    state = Smtp()

    def connection():
        return SMTP(
            state,
            hostname="mail.firm.example",
            tls_context=starttls,
            require_starttls=bool(starttls),
            authenticator=state.authenticate,
            auth_require_tls=bool(starttls),
        )

    async with await asyncio.get_running_loop().create_server(connection, "127.0.0.1", 0, ssl=tls) as server:
        state.port = server.sockets[0].getsockname()[1]
        yield state
