"""Writes a plain message and sends it over SMTP, to no one but the addresses that were approved."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import make_msgid, parseaddr

import aiosmtplib

from adapters.connectors.email.addresses import recipients_in
from adapters.connectors.email.server import SECONDS, Security, Server
from core.connectors.toolbox import Unfinished
from core.richtext import excerpt
from core.texts import Refusal

_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")


@dataclass(frozen=True)
class Sent:
    message_id: str
    raw: bytes
    report: str


@dataclass(frozen=True)
class Sender:
    server: Server
    user: str
    password: str = field(repr=False)
    author: str

    async def send(self, to: str, subject: str, text: str, thread: Sequence[str], now: datetime) -> Sent:
        recipients, (own, *_) = recipients_in(to), recipients_in(self.author)
        if not subject.replace("\xa0", " ").replace("\t", " ").isprintable() or re.search(
            r"=\?.*\?=", subject
        ):
            raise Refusal("email-subject")  # an encoded word would arrive as other words than were approved
        wide = not "".join([own, *recipients]).isascii()
        name, _, domain = own.partition("@")
        message = EmailMessage(_POLICY.clone(utf8=wide))
        message["From"] = Address(parseaddr(self.author)[0], name, domain)
        message["Subject"], message["Date"] = subject, now
        message_id = make_msgid(domain=domain)
        # Set as they are: refolding would encode a long id, and so break the thread.
        message.set_raw("To", ",\n ".join(recipients))
        message.set_raw("Message-ID", message_id)
        if thread:
            message.set_raw("In-Reply-To", thread[-1])
            message.set_raw("References", "\n ".join(thread))
        message.set_content(text)
        raw = message.as_bytes()
        refused = await self._deliver(own, recipients, raw, ["SMTPUTF8"] if wide else [])
        lines = [f"Sent to {', '.join(one for one in recipients if one not in refused)}."]
        lines += [
            f"NOT sent to {one}: {_said(answer.code, answer.message)}" for one, answer in refused.items()
        ]
        return Sent(message_id, raw, "\n".join(lines))

    async def _deliver(
        self, own: str, recipients: list[str], raw: bytes, options: list[str]
    ) -> dict[str, aiosmtplib.SMTPResponse]:
        server, begun = self.server, False
        smtp = aiosmtplib.SMTP(
            hostname=server.host,
            port=server.port,
            timeout=SECONDS,
            use_tls=server.security is Security.TLS,
            start_tls=False,
            tls_context=await asyncio.to_thread(server.tls),
        )
        try:
            await smtp.connect()
            await smtp.ehlo()
            if server.upgrades(smtp.supports_extension("starttls")):
                await smtp.starttls()
                await smtp.ehlo()
            if self.password and smtp.supports_extension("auth"):
                await smtp.login(self.user, self.password)
            begun = True
            refused, _ = await smtp.sendmail(own, recipients, raw, mail_options=options)
            with suppress(aiosmtplib.SMTPException, OSError):  # it is sent, however the farewell goes
                await smtp.quit(timeout=2)
            return refused
        except (aiosmtplib.SMTPException, OSError) as error:
            if begun and isinstance(error, OSError):
                raise Unfinished("account-unsure", cause=self._refusal(error).phrase) from error
            raise self._refusal(error) from None
        finally:
            smtp.close()

    def _refusal(self, error: Exception) -> Refusal:
        host = str(self.server)
        match error:
            case aiosmtplib.SMTPRecipientsRefused():
                answers = (f"{one.recipient}: {_said(one.code, one.message)}" for one in error.recipients)
                return Refusal("email-unsent", host=host, said="; ".join(answers))
            case aiosmtplib.SMTPResponseException(code=code) if not 400 <= code < 600:
                return Refusal("account-nonsense", host=host, protocol="SMTP")
            case aiosmtplib.SMTPAuthenticationError(code=code):  # its words may quote the password
                return Refusal("email-busy" if code < 500 else "email-login", host=host)
            case aiosmtplib.SMTPResponseException():
                return Refusal("email-unsent", host=host, said=_said(error.code, error.message))
            case aiosmtplib.SMTPServerDisconnected():
                return Refusal("account-dropped", host=host)
            case OSError():
                return self.server.unreachable(error)
        return Refusal("email-unsent", host=host, said=excerpt(str(error), 200))


def _said(code: int, message: str) -> str:
    return f"{code} {excerpt(message, 200)}"
