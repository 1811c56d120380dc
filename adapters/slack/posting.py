"""Puts messages and files into a chat or, where the bot may not write, before the person who asked."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, TypeVar

from adapters.slack import outgoing
from adapters.slack.api import Api, Refused
from adapters.slack.directory import Directory
from adapters.slack.places import EPHEMERAL, NO_MESSAGE, STREAMED, is_user, read_fallback
from adapters.slack.recent import Recent
from adapters.slack.streaming import Streams
from core.delivery.platform import PlatformError, Rejected, ShutOut, Throttled
from core.events import Address, Event
from core.replies import Button, File, read_button
from core.richtext import RichText, Style
from core.secrecy import Secrets
from core.texts import Phrase

log = logging.getLogger(__name__)
T = TypeVar("T")

_SHUT_OUT = {"not_in_channel", "channel_not_found", "is_archived", "user_disabled"}
_NOT_HERE = {
    *_SHUT_OUT, "restricted_action", "restricted_action_read_only_channel",
    "restricted_action_thread_only_channel", "posting_to_channel_denied", "no_permission", "access_denied",
    "invalid_channel",
}  # fmt: skip
_NO_THREAD = {
    "thread_not_found", "cannot_reply_to_message", "restricted_action_thread_locked",
    "restricted_action_non_threadable_channel",
}  # fmt: skip
_VANISHED = {"message_not_found", "cant_update_message", "edit_window_closed", "is_inactive"}
_FROZEN = {"streaming_state_conflict", "block_mismatch", "update_failed", "external_channel_migrating"}
_NO_UNFURLS: dict[str, Any] = {"unfurl_links": False, "unfurl_media": False}


@contextmanager
def _noticing_removal() -> Iterator[None]:
    try:
        yield
    except Refused as error:
        if error.code in _SHUT_OUT:
            raise ShutOut(str(error)) from None
        raise


class Poster:
    def __init__(self, api: Api, directory: Directory, streams: Streams) -> None:
        self._api, self._directory, self._streams = api, directory, streams
        self._no_previews: Recent[str, bool] = Recent()  # by response URL

    async def preview(self, to: Address, text: RichText, message: str | None) -> str | None:
        url, _ = read_fallback(to)
        if url in self._no_previews:
            return None
        if not self._api.limits.spare("chat.update"):
            raise Throttled(0)  # even a new preview would need an edit to finish it
        try:
            return await self._show(to, outgoing.render(text, (), bool(to.conversation.thread)), message)
        except Refused as error:
            if error.code not in _NOT_HERE or not to.fallback:
                raise
        if url:
            self._no_previews[url] = True  # it has five uses, which are kept for the answer
        return None

    async def send(
        self, to: Address, text: RichText, buttons: Sequence[Button], replacing: str | None
    ) -> None:
        content, (_, user) = outgoing.render(text, buttons, bool(to.conversation.thread)), read_fallback(to)
        in_place = bool(replacing and replacing.startswith(EPHEMERAL))
        if in_place and await self._respond(to, content, in_place=True):
            return
        with _noticing_removal():
            try:
                await self._show(to, content, replacing)
            except Refused as error:
                if error.code not in _NOT_HERE:
                    raise
                if not await self._respond(to, content):
                    if not user or not _is_elsewhere(to):
                        raise
                    await self._send_privately(to, user, text, buttons)

    async def send_files(self, to: Address, files: Sequence[File]) -> None:
        _, user = read_fallback(to)
        with _noticing_removal():
            try:
                await self._upload(to, files)
                return
            except Refused as error:
                if error.code not in _NOT_HERE or not user or not _is_elsewhere(to):
                    raise
        language = await self._directory.language(to.conversation.workspace, user)
        await self._upload(_private(to, user), files, _answers(to, language))
        with suppress(PlatformError):  # the file has arrived, and must not be sent again for this
            note = Phrase("slack-file-in-private", name=", ".join(one.name for one in files)).rich(language)
            await self._respond(to, outgoing.render(note, (), in_thread=False))

    async def tell(self, event: Event, news: Phrase) -> None:
        """To the sender alone, past the outbox. It quotes the request, as a form's text is otherwise gone."""
        language = await self._directory.language(event.conversation.workspace, event.sender.id)
        words = read_button(event.text)[0] if event.pressed else event.text
        secrets = self._directory.overview.secrets if self._directory.overview else Secrets()
        request = RichText.of(secrets.hide(words), Style.COMMAND)
        for part in RichText.join("\n", [news.rich(language), request]).split(outgoing.fits):
            content = outgoing.render(part, (), bool(event.conversation.thread))
            if not await self._respond(event.address, content):
                await self._show(_private(event.address, event.sender.id), content, None)

    async def _send_privately(
        self, to: Address, user: str, text: RichText, buttons: Sequence[Button]
    ) -> None:
        """Buttons would act on the private chat's documents, so those of a channel are spelled out."""
        if is_user(to.conversation.chat):
            await self._show(_private(to, user), outgoing.render(text, buttons, in_thread=False), None)
            return
        language = await self._directory.language(to.conversation.workspace, user)
        content = outgoing.render(text, (), in_thread=False)
        content["blocks"].insert(0, outgoing.context(_answers(to, language)))
        if buttons:
            commands = RichText.join(", ", (RichText.of(one.command, Style.COMMAND) for one in buttons[:10]))
            hint = RichText.join(" ", [Phrase("slack-type-there").rich(language), commands])
            content["blocks"] += outgoing.render(hint, (), in_thread=False)["blocks"]
        try:
            await self._show(_private(to, user), content, None)
        except Refused as error:
            raise Rejected(str(error)) from None  # it says nothing about the channel

    async def _respond(self, to: Address, content: dict[str, Any], *, in_place: bool = False) -> bool:
        """False without a response URL, or once that is used up or has expired."""
        (url, _), thread = read_fallback(to), to.conversation.thread
        if not url:
            return False
        manner = {"response_type": "ephemeral", "replace_original": in_place, **_NO_UNFURLS}
        try:
            await self._api.respond(url, content | manner | ({"thread_ts": thread} if thread else {}))
        except Rejected as error:
            log.info("A response URL is of no more use: %s", error)
            return False
        return True

    async def _show(self, to: Address, content: dict[str, Any], message: str | None) -> str:
        channel = await self._directory.channel(to)
        if message and not message.startswith((EPHEMERAL, NO_MESSAGE)):
            ts = await self._streams.stop(channel, message) if message.startswith(STREAMED) else message
            try:
                await self._api.web.chat_update(channel=channel, ts=ts, parse="none", **content)
                return ts
            except Refused as error:
                # Beside a new message, a stream that cannot be finished would stay half-written.
                if error.code in _FROZEN or (ts != message and error.code not in _NOT_HERE):
                    with suppress(Refused):
                        await self._api.web.chat_delete(channel=channel, ts=ts)
                # Under a user's id no message is found, though a new one can be sent there.
                elif error.code not in _VANISHED and not is_user(channel):
                    raise
        posted = await _in_thread(
            to,
            lambda thread: self._api.web.chat_postMessage(
                channel=channel, thread_ts=thread, parse="none", **_NO_UNFURLS, **content
            ),
        )
        self._directory.note_channel(channel, posted["channel"])
        return str(posted["ts"])

    async def _upload(self, to: Address, files: Sequence[File], comment: str = "") -> None:
        channel = await self._directory.channel(to)

        # Step by step, since files_upload_v2 reports a passing failure of the upload without its status.
        async def put(file: File) -> dict[str, str | None]:
            content = file.content or b"\n"  # Slack takes no empty file
            slot = await self._api.web.files_getUploadURLExternal(filename=file.name, length=len(content))
            await self._api.upload(slot["upload_url"], content)
            return {"id": slot["file_id"], "title": file.name}

        async def upload(thread: str | None) -> None:
            await self._api.web.files_completeUploadExternal(
                files=[await put(file) for file in files],
                channel_id=channel,
                thread_ts=thread,
                initial_comment=comment or None,
            )

        await _in_thread(to, upload)


async def _in_thread(to: Address, call: Callable[[str | None], Awaitable[T]]) -> T:
    """Or in its chat, if the thread is deleted or locked, or the channel takes no replies."""
    try:
        return await call(to.conversation.thread or None)
    except Refused as error:
        if not to.conversation.thread or error.code not in _NO_THREAD:
            raise
    return await call(None)


def _is_elsewhere(to: Address) -> bool:
    """A channel, or a direct message with someone else: not the bot's own chat with the person."""
    return bool(to.channel) or not is_user(to.conversation.chat)


def _private(to: Address, user: str) -> Address:
    return Address(replace(to.conversation, chat=user, thread=""))


def _answers(to: Address, language: str) -> str:
    if is_user(to.conversation.chat):
        return ""
    return outgoing.remark("slack-answer-for", language, to.channel or to.conversation.chat)
