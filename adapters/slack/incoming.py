"""Reads messages, edits, slash commands, button presses and news of a channel into events."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from adapters.slack.manifest import SLASH_COMMAND
from adapters.slack.places import EPHEMERAL, Place
from core.commands.table import split_word
from core.events import Attachment, Event, Medium, Notice, Person, medium_of

Payload = dict[str, Any]

NOTICES = {
    "channel_id_changed": Notice.MOVED,
    "channel_left": Notice.SHUT_OUT,
    "group_left": Notice.SHUT_OUT,
    "member_joined_channel": Notice.LET_IN,
}

_SAID_BY_A_PERSON = (None, "file_share", "thread_broadcast", "me_message")
_CLIPS = ("slack_audio", "slack_video")
_MARKED_COMMAND = re.compile(r"[!/]([^\W\d]\w*)(?=\s|$)")


@dataclass(frozen=True)
class Reader:
    """Each method gives None for a payload that does not concern the bot."""

    team: str
    bot_user: str
    is_command: Callable[[str], bool]

    def message(self, body: Payload) -> Event | None:
        event = body["event"]
        if event.get("subtype") == "message_changed":
            return self._edit(event)
        # An edited mention comes again as `app_mention`, beside its `message_changed`.
        return None if "edited" in event else self.said(event, event["channel"])

    def slash(self, body: Payload) -> Event:
        words = unescape(body.get("text", "")).strip()
        text = _slashed(words) if body["command"] == SLASH_COMMAND else f"{body['command']} {words}".rstrip()
        place = self.place(body)
        sender = Person("slack", place.user, body.get("user_name") or place.user)
        return Event(f"{self.team}:command:{body['trigger_id']}", place.address, sender, text, place.private)

    def press(self, body: Payload) -> Event | None:
        action, container, place = body["actions"][0], body.get("container", {}), self.place(body)
        if not place.channel or not action.get("value"):
            return None
        message = container.get("message_ts") or body.get("message", {}).get("ts", "")
        return Event(
            id=f"{self.team}:press:{place.channel}:{place.user}:{action['action_ts']}",
            address=place.address,
            sender=actor(body),
            text=action["value"],
            private=place.private,
            pressed=EPHEMERAL + message if container.get("is_ephemeral") or not message else message,
        )

    def notice(self, body: Payload) -> Event | None:
        event = body["event"]
        notice = NOTICES[event["type"]]
        if notice is Notice.LET_IN and event.get("user") != self.bot_user:
            return None
        user = event.get("actor_id") or event.get("inviter") or self.bot_user
        place = Place(self.team, event.get("old_channel_id") or event["channel"], user)
        return Event(
            id=f"{self.team}:notice:{body['event_id']}",
            address=place.address,
            sender=Person("slack", user, user),
            text=event.get("new_channel_id", ""),
            private=False,
            notice=notice,
        )

    def place(self, body: Payload) -> Place:
        """Of a slash command or a press."""
        url = body.get("response_url", "")
        if "command" in body:
            return Place(self.team, body["channel_id"], body["user_id"], "", url)
        container = body.get("container", {})
        channel = container.get("channel_id") or body.get("channel", {}).get("id", "")
        thread = container.get("thread_ts") or body.get("message", {}).get("thread_ts", "")
        if thread == container.get("message_ts"):
            thread = ""  # a message with replies is still the channel's
        return Place(self.team, channel, body["user"]["id"], thread, url)

    def said(self, message: Payload, channel: str) -> Event | None:
        user, ts = message.get("user"), message.get("ts", "")
        if message.get("subtype") not in _SAID_BY_A_PERSON or message.get("bot_id"):
            return None
        if not user or user in (self.bot_user, "USLACKBOT"):
            return None
        place = Place(self.team, channel, user)
        mention = rf"<@{self.bot_user}(?:\|[^>]*)?>[,:]? *"
        text, mentions = re.subn(mention, "", message.get("text") or "", count=1)
        text, attachments = unescape(text).strip(), tuple(map(attachment, files_of(message)))
        quote = "\n\n".join(filter(None, (unescape(one.get("text") or "") for one in _shared(message))))
        command = self._command(text, bool(mentions), place.private)
        overheard = not (command or mentions or place.private)
        forwarded = any(one.get("files") for one in _shared(message)) or bool(
            quote and not (text or attachments)
        )
        if not (text or attachments):
            if quote and not quote.startswith("/"):  # forwarded without a word; never taken for a command
                text, quote = quote, ""
            elif mentions:
                command = "/help"
        thread = str(message.get("thread_ts") or ts)
        if thread == ts and (command or overheard or place.private):
            thread = ""
        return Event(
            # A mention comes as both `message` and `app_mention`, and their own event ids differ.
            id=f"{self.team}:{channel}:{ts}",
            address=replace(place, thread=thread).address,
            sender=Person("slack", user, user),
            text=command or text,
            private=place.private,
            attachments=attachments,
            message_id=ts,
            sent=moment(ts),
            quote=quote,
            forwarded=forwarded,
            overheard=overheard,
        )

    def _edit(self, change: Payload) -> Event | None:
        """An unfurled link and a first reply change a message too, but not its words."""
        new, old = change.get("message", {}), change.get("previous_message")
        if (old.get("text") == new.get("text")) if old else "edited" not in new:
            return None
        if not (now := self.said(new, change["channel"])):
            return None
        before = (self.said(old, change["channel"]) if old else None) or now
        # In a thread the first words may have been answered without a mention, and their id is taken.
        if before.overheard and not now.overheard and not before.conversation.thread:
            return now  # the forgotten mention is added, so the bot reads it for the first time
        return replace(now, id=f"{now.id}:edit:{change['ts']}", address=before.address, edited=True)

    def _command(self, text: str, mentioned: bool, private: bool) -> str | None:
        name, words = split_word(text)
        if name == SLASH_COMMAND:  # typed where Slack leaves it as text
            return _slashed(words)
        if marked := _MARKED_COMMAND.match(text):
            # Unless it is said to the bot, `!word` may be another bot's command, or only emphasis.
            ours = mentioned or private or self.is_command(text[1:]) or self.is_command(marked[1])
            return "/" + text[1:] if ours else None
        return "/" + text if mentioned and text and self.is_command(text) else None


def actor(body: Payload) -> Person:
    user = body["user"]
    return Person("slack", user["id"], user.get("username") or user["id"])


def moment(ts: str) -> float:
    """A message's id is also its Unix time."""
    return float(ts) if re.fullmatch(r"[0-9]{1,11}\.[0-9]+", ts) else 0.0


def first_button(message: Payload) -> str:
    rows = (block for block in message.get("blocks") or () if block.get("type") == "actions")
    return next((str(button.get("value", "")) for row in rows for button in row.get("elements", ())), "")


def files_of(message: Payload) -> list[Payload]:
    """Its own, and those of the messages that it forwards."""
    return [file for part in (message, *_shared(message)) for file in part.get("files") or ()]


def attachment(file: Payload) -> Attachment:
    name = file.get("name") or file.get("title") or "file"
    if file.get("mode") == "snippet" and not PurePath(name).suffix:
        name += ".md" if file.get("filetype") == "markdown" else ".txt"
    url = file.get("url_private_download") or file.get("url_private", "")
    is_clip = file.get("subtype") in _CLIPS  # even one without a picture may be typed as video
    medium = Medium.SOUND if is_clip else medium_of(name, file.get("mimetype"))
    return Attachment(name, url, file.get("size") or 0, medium)


def unescape(text: str) -> str:
    text = re.sub(r"<((?:[@#!]|https?:|mailto:|tel:)[^<>|]+)(?:\|([^<>]*))?>", _spell_out, text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _slashed(words: str) -> str:
    """What follows `/chancery`, as a command."""
    return "/" + (words.lstrip("/!") or "help")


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


def _shared(message: Payload) -> list[Payload]:
    """Forwarded messages and links to messages, but not a web page's preview."""
    return [
        one for one in message.get("attachments") or () if one.get("is_share") or one.get("is_msg_unfurl")
    ]
