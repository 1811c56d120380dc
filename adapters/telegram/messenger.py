"""Telegram's settings and set-up."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar

from pydantic import AfterValidator, Field, SecretStr

from adapters.messengers import Ask, Messenger, revealed
from core.texts import Phrase

if TYPE_CHECKING:
    from adapters.http import HttpServer
    from core.commands.table import CommandTable
    from core.delivery.platform import Platform

_TOKEN = r"\d+:\S+"


def _shaped(shape: str, complaint: str) -> AfterValidator:
    def check(secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(shape, secret.get_secret_value()):
            raise ValueError(complaint)
        return secret

    return AfterValidator(check)


Token = Annotated[SecretStr | None, _shaped(_TOKEN, "it should look like 123456:ABC…")]
WebhookSecret = Annotated[
    SecretStr | None, _shaped(r"[A-Za-z0-9_-]{1,256}", "it takes up to 256 letters, digits, _ and -")
]


class TelegramMessenger(Messenger):
    name = "telegram"
    title = "Telegram"
    rank = 1
    id_shape = r"-?\d+"
    example_id = "123"
    about = Phrase("telegram-setup-about")
    tokens: ClassVar[Mapping[str, str]] = {"TELEGRAM_BOT_TOKEN": _TOKEN}
    mended_elsewhere = ("telegram-webhook-failing", "telegram-webhook-unfit")

    bot_token: Token = Field(None, alias="TELEGRAM_BOT_TOKEN", description="From BotFather.")
    api_url: str | None = Field(None, description="Another Bot API server's base, without `/bot…`.")
    webhook_url: str | None = Field(
        None, pattern=r"^https?://\S+$", description="Where Telegram posts updates. Default: long polling."
    )
    webhook_secret: WebhookSecret = Field(
        None, description="Letters, digits, `_` and `-`. Default: derived from the token."
    )

    @property
    def is_set_up(self) -> bool:
        return bool(self.bot_token)

    @property
    def is_posted_to(self) -> bool:
        return bool(self.webhook_url)

    @property
    def derived_secrets(self) -> list[str]:
        return [revealed(self.bot_token).partition(":")[2]]  # in a URL its colon may be escaped

    def ask_tokens(self, ask: Ask) -> dict[str, str]:
        return {"TELEGRAM_BOT_TOKEN": ask("TELEGRAM_BOT_TOKEN", Phrase("telegram-setup-token"))}

    def platform(self, commands: "CommandTable", server: "HttpServer") -> "Platform":
        from adapters.telegram.platform import Telegram
        from adapters.telegram.webhook import Webhook

        def menu(language: str) -> list[tuple[str, str]]:
            return commands.here().menu(language)

        url = self.webhook_url
        webhook = Webhook(server, url, revealed(self.webhook_secret)) if url else None
        return Telegram(revealed(self.bot_token), self.api_url, menu, webhook)
