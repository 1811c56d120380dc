"""The platform port, for Slack."""

import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic

from adapters.slack import outgoing
from adapters.slack.api import Api, Refused
from adapters.slack.app import build_app
from adapters.slack.connection import stay_connected
from adapters.slack.directory import Directory, briefly
from adapters.slack.examining import examine
from adapters.slack.http import HttpMode, serve
from adapters.slack.incoming import Reader
from adapters.slack.intake import Intake
from adapters.slack.places import STREAMED
from adapters.slack.posting import Poster
from adapters.slack.recent import Recent
from adapters.slack.streaming import Streams
from adapters.slack.surfaces import Surfaces
from adapters.slack.threads import Threads
from core.delivery.persistence import persist
from core.delivery.platform import PlatformError, Receiver, Unauthorized
from core.events import Address, Attachment, Conversation, Event
from core.findings import Finding
from core.overview import Overview
from core.replies import Button, File
from core.richtext import RichText
from core.texts import Phrase

STATUS_SECONDS = 90  # Slack shows a status for two minutes


class Slack:
    name = "slack"
    preview_gap = 1.5  # a workspace has 50 edits a minute, and finishing a preview takes one too
    writes_first = True

    def __init__(
        self,
        bot_token: str,
        app_token: str,
        api_url: str | None,
        is_command: Callable[[str], bool],
        http: HttpMode | None = None,
    ) -> None:
        self.listening = False
        self._app_token, self._is_command, self._http = app_token, is_command, http
        self._api = Api(bot_token, api_url)
        self._directory, self._streams = Directory(self._api), Streams(self._api)
        self._poster = Poster(self._api, self._directory, self._streams)
        self._statuses: Recent[Conversation, float] = Recent()  # when each was set
        # Its successor, `agents.sessions.setStatus`, serves only apps that are declared as agents.
        warnings.filterwarnings("ignore", "assistant.threads.setStatus is deprecated")

    def browse(self, overview: Overview) -> None:
        self._directory.overview = overview

    async def listen(self, receive: Receiver) -> None:
        api, directory = self._api, self._directory
        reader = await persist(self._identify, final=(Unauthorized,))
        threads = Threads(api, reader, directory.overview.commands if directory.overview else None)
        intake = Intake(api, directory, threads, receive, self._poster.tell)
        app = build_app(api.url, reader, directory, intake, Surfaces(api, reader.team, directory, intake))
        try:
            if self._http:
                await serve(self._http, app, self._note_listening)
            else:
                await stay_connected(api, self._app_token, app, self._note_listening)
        finally:
            await intake.close()

    def fits(self, text: RichText) -> bool:
        return outgoing.fits(text)

    def pause(self, to: Conversation) -> float:
        return 1.0

    async def preview(self, to: Address, text: RichText, message: str | None) -> str | None:
        return await self._poster.preview(to, text, message)

    async def typing(self, event: Event) -> None:
        """Slack has no "typing" for apps, but a thread can show a status."""
        here = event.conversation
        is_shown = here in self._statuses and monotonic() - self._statuses[here] < STATUS_SECONDS
        if here.thread and not is_shown and self._api.limits.spare("assistant.threads.setStatus"):
            self._statuses[here] = monotonic()
            language = await self._directory.language(here.workspace, event.sender.id)
            with suppress(Refused):
                await self._set_status(event.address, Phrase("slack-typing").plain(language))

    async def stream(self, event: Event, text: RichText, message: str | None) -> str | None:
        channel = await self._directory.channel(event.address)
        if not message and (started := await self._streams.start(event, channel, text)):
            return started
        if message and message.startswith(STREAMED) and await self._streams.extend(channel, message, text):
            return message
        return await self.preview(event.address, text, message)

    async def examine(self) -> list[Finding]:
        return await examine(self._api, self._app_token, self._http)

    async def send(
        self, to: Address, text: RichText, buttons: Sequence[Button], replacing: str | None
    ) -> None:
        # A new message clears the status, and an edit may not.
        if self._statuses.pop(to.conversation, None) and replacing:
            with suppress(PlatformError):
                await self._set_status(to, "")
        await self._poster.send(to, text, buttons, replacing)

    async def send_file(self, to: Address, file: File) -> None:
        await self._poster.send_files(to, [file])

    async def send_album(self, to: Address, pictures: Sequence[File]) -> None:
        await self._poster.send_files(to, pictures)

    async def fetch(self, attachment: Attachment) -> bytes:
        may_be_html = attachment.name.lower().endswith((".html", ".htm"))
        return await self._api.download(attachment.handle, may_be_html)

    async def title(self, of: Address) -> str:
        found = await briefly(self._api.web.conversations_info(channel=of.channel or of.conversation.chat))
        channel = found["channel"] or {}
        return f"#{channel['name']}" if channel.get("name") and not channel.get("is_mpim") else ""

    async def close(self) -> None:
        await self._api.close()

    async def _identify(self) -> Reader:
        me = await self._api.web.auth_test()
        return Reader(me["team_id"], me["user_id"], self._is_command)

    async def _set_status(self, to: Address, status: str) -> None:
        channel, thread = await self._directory.channel(to), to.conversation.thread
        await briefly(
            self._api.web.assistant_threads_setStatus(channel_id=channel, thread_ts=thread, status=status)
        )

    def _note_listening(self, listening: bool) -> None:
        self.listening = listening
