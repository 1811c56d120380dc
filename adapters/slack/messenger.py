"""Slack's settings and set-up."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from pydantic import Field, SecretStr, model_validator

from adapters.messengers import Ask, Manifest, Messenger, revealed
from adapters.slack.manifest import manifest
from core.texts import Phrase

if TYPE_CHECKING:
    from adapters.http import HttpServer
    from core.commands.table import CommandTable
    from core.delivery.platform import Platform


def _manifest_text(name: str, aliases: bool, url: str | None) -> str:
    return json.dumps(manifest(name=name, aliases=aliases, url=url), ensure_ascii=False, indent=2)


class SlackMessenger(Messenger):
    name = "slack"
    title = "Slack"
    rank = 2
    id_shape = r"\w+"
    example_id = "U456"
    typing_note = (
        "In Slack, `/draft …` is typed `/chancery draft …`, or `!draft …` in a thread or with an upload."
    )
    about = Phrase("slack-setup-about")
    tokens: ClassVar[Mapping[str, str]] = {
        "SLACK_BOT_TOKEN": r"xox\S+",
        "SLACK_APP_TOKEN": r"xapp-\S+",
        "SLACK_SIGNING_SECRET": "",
    }
    mended_elsewhere = ("slack-scopes-missing",)
    manifest = Manifest(Phrase("slack-setup-manifest"), _manifest_text)

    bot_token: SecretStr | None = Field(None, alias="SLACK_BOT_TOKEN", description="`xoxb-…`")
    app_token: SecretStr | None = Field(
        None, alias="SLACK_APP_TOKEN", description="`xapp-…`, for Socket Mode."
    )
    signing_secret: SecretStr | None = Field(
        None, alias="SLACK_SIGNING_SECRET", description="For HTTP mode, used when there is no app token."
    )
    api_url: str | None = Field(None, description="Another address for Slack's API, ending in `/api/`.")

    @model_validator(mode="after")
    def _has_a_way_in(self) -> Self:
        if bool(self.bot_token) != bool(self.app_token or self.signing_secret):
            raise ValueError("Slack needs SLACK_BOT_TOKEN, and SLACK_APP_TOKEN or SLACK_SIGNING_SECRET")
        return self

    @property
    def is_set_up(self) -> bool:
        return bool(self.bot_token)

    @property
    def is_posted_to(self) -> bool:
        return not self.app_token

    def ask_tokens(self, ask: Ask) -> dict[str, str]:
        bot = ask("SLACK_BOT_TOKEN", Phrase("slack-setup-token"))
        if not bot and not self.bot_token:
            return {}
        second = ask("SLACK_APP_TOKEN", Phrase("slack-setup-second"))
        is_token = second.startswith(("xapp", "xox"))
        return {"SLACK_BOT_TOKEN": bot, "SLACK_APP_TOKEN" if is_token else "SLACK_SIGNING_SECRET": second}

    def platform(self, commands: "CommandTable", server: "HttpServer") -> "Platform":
        from adapters.slack.http import HttpMode
        from adapters.slack.platform import Slack

        http = HttpMode(server, revealed(self.signing_secret)) if self.is_posted_to else None
        bot, app = revealed(self.bot_token), revealed(self.app_token)
        return Slack(bot, app, self.api_url, commands.is_command, http)
