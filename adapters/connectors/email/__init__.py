"""Email: one mailbox, read over IMAP and written from over SMTP. Either half works alone."""

import asyncio
import logging
from datetime import UTC, timedelta
from functools import partial
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field, SecretStr

from adapters.plugins.api import Api
from core.connectors.toolbox import Effect, Item
from core.texts import Phrase, Refusal

if TYPE_CHECKING:
    from adapters.connectors.email.mailbox import Mailbox
    from adapters.connectors.email.sending import Sender

log = logging.getLogger(__name__)

_ROLES = ("researcher", "archivist")
_NEWS = timedelta(days=3)


class Settings(BaseModel):
    address: str = Field(description="The mailbox's address, alone or as `Name <address>`.")
    imap: str = Field(
        "", description="The server to read from: `imaps://HOST`, or `imap://HOST` for STARTTLS."
    )
    smtp: str = Field("", description="The server to send by: `smtps://HOST`, or `smtp://HOST` for STARTTLS.")
    user: str = Field("", description="The name to log in with. Default: the address.")
    password: SecretStr = Field(SecretStr(""), description="Most providers need an app password.")
    ca_file: str | None = Field(None, description="Certificates to trust in place of the system's.")


def setup(api: Api) -> None:
    settings = api.settings(Settings)
    from adapters.connectors.email.addresses import recipients_in
    from adapters.connectors.email.server import Server

    password, (own, *others) = settings.password.get_secret_value(), recipients_in(settings.address)
    if others:
        raise Refusal("email-one-address")
    if not (settings.imap or settings.smtp):
        raise Refusal("plugin-settings-missing", variables="CHANCERY_EMAIL_IMAP, CHANCERY_EMAIL_SMTP")
    if settings.imap and not password:
        raise Refusal("plugin-settings-missing", variables="CHANCERY_EMAIL_PASSWORD")
    imap = Server.at(settings.imap, "imap", settings.ca_file) if settings.imap else None
    smtp = Server.at(settings.smtp, "smtp", settings.ca_file) if settings.smtp else None

    def mailbox() -> "Mailbox":
        from adapters.connectors.email.mailbox import Mailbox

        if not imap:
            raise Refusal("email-no-imap")
        return Mailbox(imap, settings.user or own, password, own, api.now().tzinfo or UTC)

    def sender(server: Server) -> "Sender":
        from adapters.connectors.email.sending import Sender

        return Sender(server, settings.user or own, password, settings.address)

    if imap:
        reader = partial(api.tool, effect=Effect.READS, roles=_ROLES)

        @reader("search", Phrase("about-email-search"))
        def search(words: str = "", folder: str = "inbox", unread: bool = False) -> str:
            return mailbox().search(words, folder, unread)

        @reader("read", Phrase("about-email-read"))
        def read(id: str, page: int = 1) -> str:  # noqa: A002
            return mailbox().read(id, page)

        @api.source("inbox", Phrase("about-email-inbox"), seconds=300)
        def inbox() -> list[Item]:
            return mailbox().news((api.now() - _NEWS).date())

    if smtp:

        @api.tool("send", Phrase("about-email-send"), effect=Effect.WRITES, roles=_ROLES, seconds=300)
        async def send(
            to: Annotated[str, "addresses, with commas"],
            subject: str,
            text: str,
            reply_to_id: Annotated[str, "the id of the email that this answers"] = "",
        ) -> str:
            thread = await asyncio.to_thread(lambda: mailbox().thread(reply_to_id)) if reply_to_id else []
            sent = await (await asyncio.to_thread(sender, smtp)).send(to, subject, text, thread, api.now())
            try:
                if not imap or await asyncio.to_thread(
                    lambda: mailbox().keep_sent(sent.message_id, sent.raw)
                ):
                    return sent.report
            except Refusal as refusal:  # raising it would have the message sent twice
                log.warning("A sent message was not filed: %s", refusal)
            return f"{sent.report}\nNo copy could be put in the Sent folder."
