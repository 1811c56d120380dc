"""A loopback Bot API."""

import asyncio
import json
from itertools import count
from pathlib import PurePath

from aiohttp import web

from tests.standins.messenger import Message, MessengerServer, hang_up
from tests.standins.telegram_chat import BOT, TelegramChat, envelope
from tests.standins.telegram_rules import (
    FloodControl,
    Refusal,
    check_upload,
    passes_privacy_mode,
    read_buttons,
    read_menu,
    read_text,
)
from tests.standins.telegram_updates import Updates

TOKEN = f"{BOT['id']}:stand-in-telegram-secret"
JSON_FIELDS = {"entities", "reply_markup", "commands", "link_preview_options", "allowed_updates", "media"}


class TelegramServer(MessengerServer):
    platform = "telegram"
    send_method = "sendMessage"
    edit_method = "editMessageText"

    def __init__(self):
        super().__init__()
        self.token = TOKEN
        self.privacy_mode = False
        self.joins_groups = True
        self.flood_limits = False
        self.lacks = set()  # methods that an older server does not have
        self.draft_seconds = 30
        self.menus = {}  # the default ones, by language
        self.chat_menus = {}  # by the chat's id, then by language
        self.files = {}
        self.languages = {}
        self.blocked_by = set()
        self.closed_topics = set()
        self.moved = {}  # a group's old id: its new one
        self.founded = {}  # a new id: the message id below which messages belong to the old one
        self.download_limit = 20 * 1024 * 1024
        self.update_ids = count(100)
        self.next_id = count(1).__next__
        self.updates = Updates(self.changes)
        self.flood = FloodControl()
        self._drafts = {}  # (chat, thread): the message, and the timer that ends it

    async def __aexit__(self, *error):
        await self.updates.delete_webhook({})
        await super().__aexit__(*error)

    @property
    def webhook(self):
        return self.updates.webhook

    @webhook.setter
    def webhook(self, url):
        self.updates.webhook = url

    @property
    def env(self):
        return {"TELEGRAM_BOT_TOKEN": TOKEN, "CHANCERY_TELEGRAM_API_URL": self.url}

    async def connected(self, timeout=60):
        updates, before = self.updates, self.updates.polls
        there = await self.changes.until(
            lambda: updates.poll or updates.polls > before or updates.posting, timeout
        )
        assert there, "No bot is listening to Telegram"

    async def settled(self, timeout=20):
        settled = await self.changes.until(lambda: not self.updates.queue, timeout)
        assert settled, f"Unconfirmed: {self.updates.queue}"

    def deliver(self, update):
        update = update if "update_id" in update else {"update_id": next(self.update_ids), **update}
        message = update.get("message") or update.get("edited_message") or {}
        chat = message.get("chat", {}).get("id", 0)
        hidden = self.privacy_mode and chat < 0
        if not hidden or passes_privacy_mode(message, BOT, spoke_last=bool(self.rooms[str(chat)].messages)):
            self.updates.add(update)
        return update

    def _open_chat(self, group, user, thread):
        return TelegramChat(self, group, user, thread)

    def _routes(self):
        return [
            web.post("/bot{token}/{method}", self._call),
            web.get("/file/bot{token}/{id}", self._download),
        ]

    async def _call(self, request):
        method = request.match_info["method"]
        params = {name: _field(name, value) for name, value in (await request.post()).items()}
        if failure := self._record(method, params):
            return _failed(request, failure)
        methods = {
            "getMe": self._get_me,
            "getChat": self._get_chat,
            "getUpdates": self.updates.get,
            "setWebhook": self.updates.set_webhook,
            "deleteWebhook": self.updates.delete_webhook,
            "getWebhookInfo": self.updates.describe_webhook,
            "setMyCommands": self._set_menu,
            "deleteMyCommands": self._delete_menu,
            "sendMessage": self._send,
            "sendMessageDraft": self._draft,
            "sendChatAction": self._act,
            "editMessageText": self._edit,
            "sendDocument": self._send_document,
            "sendPhoto": self._send_photo,
            "sendMediaGroup": self._send_album,
            "answerCallbackQuery": self._answer,
            "getFile": self._get_file,
        }
        try:
            if request.match_info["token"] != self.token:
                raise Refusal("Unauthorized", 401)
            if method not in methods or method in self.lacks:
                raise Refusal("Not Found: method not found", 404)
            return web.json_response({"ok": True, "result": await methods[method](params)})
        except Refusal as refusal:
            more = {"parameters": refusal.parameters} if refusal.parameters else {}
            return _error(refusal.status, refusal.description, **more)

    async def _download(self, request):
        if failure := self._record("download", dict(request.match_info)):
            return _failed(request, failure)
        if request.match_info["token"] != self.token or request.match_info["id"] not in self.files:
            return _error(404, "Not Found")
        return web.Response(body=self.files[request.match_info["id"]])

    async def _get_me(self, params):
        return BOT | {
            "can_join_groups": self.joins_groups,
            "can_read_all_group_messages": not self.privacy_mode,
        }

    async def _get_chat(self, params):
        self._room(params)
        gifts = (
            "unlimited_gifts",
            "limited_gifts",
            "unique_gifts",
            "premium_subscription",
            "gifts_from_channels",
        )
        about = {"id": int(params["chat_id"]), "type": "supergroup", "title": "Group", "accent_color_id": 0}
        return about | {"max_reaction_count": 11, "accepted_gift_types": dict.fromkeys(gifts, False)}

    async def _answer(self, params):
        return True

    async def _set_menu(self, params):
        self._menus_of(params)[params.get("language_code", "")] = read_menu(params)
        self.changes.announce()
        return True

    async def _delete_menu(self, params):
        self._menus_of(params).pop(params.get("language_code", ""), None)
        self.changes.announce()
        return True

    def _menus_of(self, params):
        if not (chat := json.loads(params.get("scope", "{}")).get("chat_id")):
            return self.menus
        self._room({"chat_id": str(chat)})
        return self.chat_menus.setdefault(chat, {})

    def menu(self, chat=None, language=""):
        """What a person is shown: the first that is set, from the narrowest scope."""
        scopes = (self.chat_menus.get(chat and chat.id, {}), self.menus)
        return dict(next((menus[code] for menus in scopes for code in (language, "") if menus.get(code)), ()))

    async def _send(self, params):
        text, styled = read_text(params)
        return self._show(params, text=text, styled=styled, actions=read_buttons(params))

    async def _act(self, params):
        self._place(params)
        if self.flood_limits:
            self.flood.action(int(params["chat_id"]))
        return True

    async def _draft(self, params):
        (room, thread), name = self._place(params), f"draft:{params.get('draft_id', '0')}:"
        if int(params["chat_id"]) < 0:
            raise Refusal("TEXTDRAFT_PEER_INVALID")
        if name == "draft:0:":
            raise Refusal("RANDOM_ID_INVALID")
        look = read_text(params) if params.get("text") else ("Thinking…", [])
        await self._act(params)
        draft = self._end_draft(params)
        if draft and draft.id.startswith(name):
            draft.deleted, draft.edits = False, draft.edits + 1
        else:
            draft = Message(f"{name}{self.next_id()}", thread=thread)
        draft.text, draft.styled = look
        timer = asyncio.get_running_loop().call_later(self.draft_seconds, self._end_draft, params)
        self._drafts[params["chat_id"], thread] = draft, timer
        room.show(draft)
        return True

    def _end_draft(self, params):
        key = params["chat_id"], params.get("message_thread_id", "")
        if key not in self._drafts:
            return None
        draft, timer = self._drafts.pop(key)
        timer.cancel()
        draft.deleted = True
        self.rooms[params["chat_id"]].changes.announce()
        return draft

    async def _send_document(self, params):
        look = _upload(params, params["document"], is_photo=False)
        return self._show(params, text=params.get("caption", ""), **look)

    async def _send_photo(self, params):
        return self._show(params, **_upload(params, params["photo"], is_photo=True))

    async def _send_album(self, params):
        """All of it, or nothing."""
        media, album = params["media"], str(self.next_id())
        if not 1 <= len(media) <= 10:
            raise Refusal(
                "too many messages to send as an album" if media else "there are no messages to send"
            )
        if len({item["type"] for item in media}) > 1:
            raise Refusal("document can't be mixed with other media types")
        if (chat := int(params["chat_id"])) > 0 and chat in self.blocked_by:
            raise Refusal('failed to send message #1 with the error message "USER_IS_BLOCKED"')
        looks = []
        for place, item in enumerate(media, 1):
            try:
                looks.append(_upload(params, item["media"], is_photo=item["type"] == "photo"))
            except Refusal as refusal:
                cause = refusal.description.removeprefix("Bad Request: ")
                raise Refusal(f'failed to send message #{place} with the error message "{cause}"') from None
        return [self._show(params, is_counted=look is looks[0], album=album, **look) for look in looks]

    async def _edit(self, params):
        room = self._room(params)
        message = room.find(params["message_id"])
        if not message or int(message.id) < self.founded.get(int(params["chat_id"]), 0):
            raise Refusal("message to edit not found")
        if message.content is not None:
            raise Refusal("there is no text in the message to edit")
        look = (*read_text(params), read_buttons(params))
        if look == (message.text, message.styled, message.actions):
            raise Refusal("message is not modified: specified new message content is exactly the same")
        if self.flood_limits:
            self.flood.message(int(params["chat_id"]))
        message.text, message.styled, message.actions = look
        message.edits += 1
        room.show(message)
        return envelope(int(params["chat_id"]), int(message.id))

    async def _get_file(self, params):
        file_id = params["file_id"]
        if file_id not in self.files:
            raise Refusal("invalid file_id")
        if len(self.files[file_id]) > self.download_limit:
            raise Refusal("file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": file_id}

    def _room(self, params):
        if params["chat_id"] not in self.rooms:
            raise Refusal("chat not found")
        chat = int(params["chat_id"])
        if chat in self.moved:
            raise Refusal("group chat was upgraded to a supergroup chat", migrate_to_chat_id=self.moved[chat])
        if chat in self.blocked_by:
            how = "blocked by the user" if chat > 0 else "kicked from the supergroup chat"
            raise Refusal(f"Forbidden: bot was {how}", 403)
        return self.rooms[params["chat_id"]]

    def _place(self, params):
        room, thread = self._room(params), params.get("message_thread_id", "")
        if thread and thread not in room.threads:
            raise Refusal("message thread not found")
        if (int(params["chat_id"]), thread) in self.closed_topics:
            raise Refusal("TOPIC_CLOSED")
        return room, thread

    def _show(self, params, is_counted=True, **look):
        room, thread = self._place(params)
        if self.flood_limits and is_counted:
            self.flood.message(int(params["chat_id"]))
        message = Message(str(self.next_id()), thread=thread, **look)
        # Any message ends the draft. One that only confirms it is nothing new to whoever saw the draft.
        if (draft := self._end_draft(params)) and draft.text.rstrip(" …") == message.text:
            del room.messages[draft.id]
            vars(draft).update(vars(message))
            message = draft
        room.show(message)
        return envelope(int(params["chat_id"]), int(message.id))


def _upload(params, reference, is_photo):
    if not reference.startswith("attach://"):
        raise Refusal("wrong file identifier/HTTP URL specified")
    name, content = params[reference.removeprefix("attach://")]
    check_upload(content, is_photo)
    path = PurePath(name)
    return {"file_name": path.stem[:64] + path.suffix, "content": content, "is_photo": is_photo}


def _field(name, value):
    if isinstance(value, web.FileField):
        with value.file:
            return value.filename, value.file.read()
    return json.loads(value) if name in JSON_FIELDS else value


def _failed(request, failure):
    if failure.status == 0:
        return hang_up(request)
    if failure.status == 429:
        seconds = failure.retry_after or 1
        return _error(429, f"Too Many Requests: retry after {seconds}", parameters={"retry_after": seconds})
    if failure.status == 502:
        return web.Response(status=502, text="<html>Bad Gateway</html>", content_type="text/html")
    if isinstance(failure.status, str):
        return _error(400, f"Bad Request: {failure.status}")
    return _error(failure.status, "Arranged failure")


def _error(status, description, **more):
    body = {"ok": False, "error_code": status, "description": description, **more}
    return web.json_response(body, status=status)
