"""Reads messages, slash commands and button presses into events."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.events import Address, Attachment, Conversation, Event, Person

Payload = dict[str, Any]

SLASH_COMMAND = "/chancery"

_SAID_BY_A_PERSON = (None, "file_share", "thread_broadcast")
_MARKED_COMMAND = re.compile(r"[!/]([^\W\d]\w*)(?=\s|$)")


@dataclass(frozen=True)
class Reader:
    """Each method gives None for a payload that is not meant for the bot."""

    team: str
    bot_user: str
    is_command: Callable[[str], bool]

    def message(self, body: Payload) -> Event | None:
        message = body["event"]
        user, channel = message.get("user"), message["channel"]
        if message.get("subtype") not in _SAID_BY_A_PERSON or message.get("bot_id") or "edited" in message:
            return None
        if user in (None, self.bot_user, "USLACKBOT"):
            return None
        mention = rf"<@{self.bot_user}(?:\|[^>]*)?>[,:]? *"
        text, mentions = re.subn(mention, "", message.get("text") or "", count=1)
        text, private = unescape(text).strip(), _is_direct(channel)
        attachments = tuple(_attachment(file) for file in message.get("files", []))
        command = self._command(text, bool(mentions), private)
        if not (command or mentions or private):
            return None
        if mentions and not (text or attachments):
            command = "/help"
        thread = message.get("thread_ts") or ("" if command or private else message["ts"])
        return Event(
            # A mention comes as both `message` and `app_mention`, and their own event ids differ.
            id=f"{self.team}:{channel}:{message['ts']}",
            address=self._address(channel, user, thread),
            sender=Person("slack", user, user),
            text=command or text,
            private=private,
            attachments=attachments,
            message_id=message["ts"],
        )

    def slash(self, body: Payload) -> Event | None:
        words, channel, user = unescape(body.get("text", "")).strip(), body["channel_id"], body["user_id"]
        if body["command"] == SLASH_COMMAND:
            text = "/" + (words.lstrip("/!") or "help")
        else:
            text = f"{body['command']} {words}".rstrip()
        return Event(
            id=f"{self.team}:command:{body['trigger_id']}",
            address=self._address(channel, user, "", body.get("response_url", "")),
            sender=Person("slack", user, body.get("user_name") or user),
            text=text,
            private=_is_direct(channel),
        )

    def press(self, body: Payload) -> Event | None:
        action, container, user = body["actions"][0], body.get("container", {}), body["user"]["id"]
        channel = container.get("channel_id") or body.get("channel", {}).get("id")
        if not channel or not action.get("value"):
            return None
        thread = container.get("thread_ts") or body.get("message", {}).get("thread_ts", "")
        if thread == container.get("message_ts"):
            thread = ""  # a message with replies is still the channel's
        return Event(
            id=f"{self.team}:press:{channel}:{user}:{action['action_ts']}",
            address=self._address(channel, user, thread, body.get("response_url", "")),
            sender=Person("slack", user, body["user"].get("username") or user),
            text=action["value"],
            private=_is_direct(channel),
        )

    def _command(self, text: str, mentioned: bool, private: bool) -> str | None:
        if marked := _MARKED_COMMAND.match(text):
            # Unless it is said to the bot, `!word` may be another bot's command, or only emphasis.
            ours = mentioned or private or self.is_command(text[1:]) or self.is_command(marked[1])
            return "/" + text[1:] if ours else None
        return "/" + text if mentioned and text and self.is_command(text) else None

    def _address(self, channel: str, user: str, thread: str, response_url: str = "") -> Address:
        # Named after its person, a private chat has one key however it is reached, and a command typed
        # in two people's DM cannot open a conversation that is called private yet shared by both.
        chat = user if _is_direct(channel) else channel
        return Address(
            Conversation("slack", self.team, chat, thread), response_url, "" if chat == channel else channel
        )


def unescape(text: str) -> str:
    text = re.sub(r"<((?:[@#!]|https?:|mailto:|tel:)[^<>|]+)(?:\|([^<>]*))?>", _spell_out, text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _spell_out(reference: re.Match[str]) -> str:
    target, label = reference[1], reference[2]
    if target[0] in "@#":
        return target[0] + (label or target[1:])
    if target[0] == "!":
        return label or "@" + target[1:]
    # Slack links a typed `example.org` by itself; the person wrote only the label.
    if label and label != target and re.sub(r"^\w+:(//)?", "", target) != label:
        return f"{label} ({target})"
    return label or target


def _is_direct(channel: str) -> bool:
    return channel.startswith("D")


def _attachment(file: Payload) -> Attachment:
    url = file.get("url_private_download") or file.get("url_private", "")
    return Attachment(file.get("name") or "file", url, file.get("size", 0))
