"""The platform port, for Slack."""

from collections.abc import Callable, Sequence
from typing import Any

from slack_bolt.async_app import AsyncApp

from adapters.slack import outgoing
from adapters.slack.api import Api, Refused, platform_errors
from adapters.slack.app import build_app
from adapters.slack.connection import stay_connected
from adapters.slack.directory import Directory
from adapters.slack.http import HttpMode
from adapters.slack.incoming import Reader
from adapters.slack.places import read_fallback
from core.delivery.platform import Receiver
from core.events import Address, Attachment, Conversation, Event
from core.findings import Finding
from core.replies import Button, File
from core.richtext import RichText

_SHUT_OUT = {"not_in_channel", "channel_not_found", "restricted_action"}
_VANISHED = {"message_not_found", "cant_update_message", "edit_window_closed"}
_NO_UNFURLS: dict[str, Any] = {"unfurl_links": False, "unfurl_media": False}


class Slack:
    listening = True
    name = "slack"
    preview_gap = 2.0  # a workspace has 50 edits a minute, and finishing a preview takes one too

    def __init__(
        self,
        bot_token: str,
        app_token: str,
        api_url: str | None,
        is_command: Callable[[str], bool],
        http: HttpMode | None = None,
    ) -> None:
        self._app_token, self._is_command = app_token, is_command
        self._api = Api(bot_token, api_url)
        self._directory = Directory(self._api)

    async def listen(self, receive: Receiver) -> None:
        async def make_app() -> AsyncApp:
            with platform_errors():
                me = await self._api.web.auth_test()
            reader = Reader(me["team_id"], me["user_id"], self._is_command)
            return build_app(self._api.url, reader, self._directory, receive)

        await stay_connected(self._api, self._app_token, make_app)

    def fits(self, text: RichText) -> bool:
        return outgoing.fits(text)

    def pause(self, to: Conversation) -> float:
        return 1.0

    async def preview(self, to: Address, text: RichText, message: str | None) -> str | None:
        content = outgoing.render(text, (), bool(to.conversation.thread))
        try:
            return await self._show(to, content, message)
        except Refused as error:
            if error.code in _SHUT_OUT and to.fallback:
                return None  # a response URL has five uses, which are kept for the answer
            raise

    async def typing(self, event: Event) -> None:
        pass

    async def stream(self, event: Event, text: RichText, message: str | None) -> str | None:
        return await self.preview(event.address, text, message)

    async def examine(self) -> list[Finding]:
        return []

    async def send(
        self, to: Address, text: RichText, buttons: Sequence[Button], replacing: str | None
    ) -> None:
        thread = to.conversation.thread
        content = outgoing.render(text, buttons, bool(thread))
        try:
            await self._show(to, content, replacing)
        except Refused as error:
            if error.code not in _SHUT_OUT or not (to.fallback or to.channel):
                raise
            if not to.fallback:  # asked for in a direct message with someone else, such as a digest
                await self._show(Address(to.conversation), content, None)
                return
            content |= {"response_type": "ephemeral", "replace_original": False, **_NO_UNFURLS}
            await self._api.respond(read_fallback(to)[0], content | ({"thread_ts": thread} if thread else {}))

    async def send_file(self, to: Address, file: File) -> None:
        channel = await self._directory.channel(to)
        # Step by step, since files_upload_v2 reports a passing failure of the upload without its status.
        with platform_errors():
            slot = await self._api.web.files_getUploadURLExternal(
                filename=file.name, length=len(file.content)
            )
            await self._api.upload(slot["upload_url"], file.content)
            await self._api.web.files_completeUploadExternal(
                files=[{"id": slot["file_id"], "title": file.name}],
                channel_id=channel,
                thread_ts=to.conversation.thread or None,
            )

    async def fetch(self, attachment: Attachment) -> bytes:
        may_be_html = attachment.name.lower().endswith((".html", ".htm"))
        return await self._api.download(attachment.handle, may_be_html)

    async def close(self) -> None:
        await self._api.close()

    async def _show(self, to: Address, content: dict[str, Any], message: str | None) -> str:
        channel = await self._directory.channel(to)
        if message:
            try:
                with platform_errors():
                    await self._api.web.chat_update(channel=channel, ts=message, parse="none", **content)
                return message
            except Refused as error:
                if error.code not in _VANISHED:
                    raise
        with platform_errors():
            posted = await self._api.web.chat_postMessage(
                channel=channel,
                thread_ts=to.conversation.thread or None,
                parse="none",
                **_NO_UNFURLS,
                **content,
            )
        return str(posted["ts"])
