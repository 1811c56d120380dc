"""A loopback Bot API, and the people who write to the bot through it."""

import json
import re
import time
from dataclasses import dataclass
from itertools import count

from aiohttp import web

from tests.standins.messenger import Chat, Message, MessengerServer, Room, hang_up
from tests.standins.telegram_rules import Refusal, read_buttons, read_menu, read_text

BOT = {"id": 4242, "is_bot": True, "first_name": "Chancery", "username": "chancery_bot"}
TOKEN = f"{BOT['id']}:stand-in-telegram-secret"
JSON_FIELDS = {"entities", "reply_markup", "commands", "link_preview_options", "allowed_updates"}


@dataclass
class Queued:
    update: dict
    handed_over: bool = False


class TelegramChat(Chat):
    def __init__(self, server, group, user, thread):
        self.id = user if group is None else -1_000_000_000_000 - group
        super().__init__(server, server.rooms.setdefault(str(self.id), Room()), f"telegram:{user}")
        self.user, self.thread, self.is_private = user, str(thread or ""), group is None
        self.room.threads.add(self.thread)

    @property
    def language(self):
        return self.server.languages.get(self.user, "en")

    @language.setter
    def language(self, language):
        self.server.languages[self.user] = language

    async def say(self, text, addressed=True):
        return self.post(**self._words("text", "entities", text, addressed))

    async def upload(self, name, content, caption=""):
        file_id = f"file{len(self.server.files)}"
        self.server.files[file_id] = content
        document = {"file_id": file_id, "file_unique_id": file_id, "file_name": name}
        words = self._words("caption", "caption_entities", caption, addressed=True)
        return self.post(document={**document, "file_size": len(content)}, **words)

    async def redeliver(self, delivery):
        self.server.deliver(delivery)

    def post(self, **fields):
        """Delivers a message with exactly these fields."""
        return self.server.deliver({"message": {**self._message(self.server.next_id()), **fields}})

    async def _press(self, message, command):
        shown = {**self._message(int(message.id)), "from": BOT, "text": message.text}
        query = {"id": str(self.server.next_id()), "from": self._sender, "chat_instance": str(self.id)}
        return self.server.deliver({"callback_query": {**query, "message": shown, "data": command}})

    def _shows(self, message):
        return message.thread == self.thread

    @property
    def _sender(self):
        name = f"User {self.user}"
        return {"id": self.user, "is_bot": False, "first_name": name, "language_code": self.language}

    def _message(self, message_id):
        topic = {"message_thread_id": int(self.thread), "is_topic_message": True} if self.thread else {}
        return {**_envelope(self.id, message_id), "from": self._sender, **topic}

    def _words(self, text_field, entities_field, text, addressed):
        if addressed and not self.is_private:
            handle = f"@{BOT['username']}"
            text, commands = re.subn(r"^/\w+(?=\s|$)", rf"\g<0>{handle}", text)
            text = text if commands or text.startswith("/") else f"{handle} {text}".rstrip()
        words = {text_field: text} if text else {}
        if marked := re.match(r"[/@][\w@]+", text, re.ASCII):
            kind = "bot_command" if text[0] == "/" else "mention"
            words[entities_field] = [{"type": kind, "offset": 0, "length": marked.end()}]
        return words


class TelegramServer(MessengerServer):
    platform = "telegram"
    send_method = "sendMessage"
    edit_method = "editMessageText"

    def __init__(self):
        super().__init__()
        self.token = TOKEN
        self.webhook = ""
        self.menus = {}
        self.files = {}
        self.languages = {}
        self.blocked_by = set()
        self.download_limit = 20 * 1024 * 1024
        self.update_ids = count(100)
        self.next_id = count(1).__next__
        self._queue = []
        self._poll = None
        self._polls = 0

    @property
    def env(self):
        return {"TELEGRAM_BOT_TOKEN": TOKEN, "CHANCERY_TELEGRAM_API_URL": self.url}

    async def connected(self, timeout=60):
        before = self._polls
        polling = await self.changes.until(lambda: self._poll or self._polls > before, timeout)
        assert polling, "No bot is polling Telegram"

    async def settled(self, timeout=20):
        assert await self.changes.until(lambda: not self._queue, timeout), f"Unconfirmed: {self._queue}"

    def deliver(self, update):
        update = update if "update_id" in update else {"update_id": next(self.update_ids), **update}
        self._queue.append(Queued(update))
        self.changes.announce()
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
            "getUpdates": self._get_updates,
            "deleteWebhook": self._delete_webhook,
            "setMyCommands": self._set_menu,
            "sendMessage": self._send,
            "editMessageText": self._edit,
            "sendDocument": self._send_document,
            "answerCallbackQuery": self._answer,
            "getFile": self._get_file,
        }
        try:
            if request.match_info["token"] != self.token:
                raise Refusal("Unauthorized", 401)
            if method not in methods:
                raise Refusal("Not Found", 404)
            return web.json_response({"ok": True, "result": await methods[method](params)})
        except Refusal as refusal:
            return _error(refusal.status, refusal.description)

    async def _download(self, request):
        if failure := self._record("download", dict(request.match_info)):
            return _failed(request, failure)
        if request.match_info["token"] != self.token or request.match_info["id"] not in self.files:
            return _error(404, "Not Found")
        return web.Response(body=self.files[request.match_info["id"]])

    async def _get_me(self, params):
        return BOT

    async def _answer(self, params):
        return True

    async def _delete_webhook(self, params):
        self.webhook = ""
        if params.get("drop_pending_updates") == "true":
            self._queue.clear()
        return True

    async def _set_menu(self, params):
        self.menus[params.get("language_code", "")] = read_menu(params)
        self.changes.announce()
        return True

    async def _get_updates(self, params):
        if self.webhook:
            raise Refusal("Conflict: can't use getUpdates method while webhook is active", 409)
        offset = int(params.get("offset", 0))
        self._queue = [q for q in self._queue if not (q.handed_over and q.update["update_id"] < offset)]
        self._polls += 1
        self._poll = poll = self._polls
        self.changes.announce()
        try:
            await self.changes.until(lambda: self._queue or self._poll != poll, int(params.get("timeout", 0)))
            if self._poll != poll:
                raise Refusal("Conflict: terminated by other getUpdates request", 409)
        finally:
            if self._poll == poll:
                self._poll = None
        batch = self._queue[: int(params.get("limit", 100))]
        for queued in batch:
            queued.handed_over = True
        return [queued.update for queued in batch]

    async def _send(self, params):
        text, styled = read_text(params)
        return self._show(params, text=text, styled=styled, actions=read_buttons(params))

    async def _send_document(self, params):
        name, content = params[params["document"].removeprefix("attach://")]
        if not content:
            raise Refusal("file must be non-empty")
        if len(content) > 50 * 1024 * 1024:
            raise Refusal("Request Entity Too Large", 413)
        return self._show(params, text=params.get("caption", ""), file_name=name, content=content)

    async def _edit(self, params):
        room = self._room(params)
        if not (message := room.find(params["message_id"])):
            raise Refusal("message to edit not found")
        look = (*read_text(params), read_buttons(params))
        if look == (message.text, message.styled, message.actions):
            raise Refusal("message is not modified: specified new message content is exactly the same")
        message.text, message.styled, message.actions = look
        message.edits += 1
        room.show(message)
        return _envelope(int(params["chat_id"]), int(message.id))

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
        if int(params["chat_id"]) in self.blocked_by:
            raise Refusal("Forbidden: bot was blocked by the user", 403)
        return self.rooms[params["chat_id"]]

    def _show(self, params, **look):
        room, thread = self._room(params), params.get("message_thread_id", "")
        if thread and thread not in room.threads:
            raise Refusal("message thread not found")
        message = Message(str(self.next_id()), thread=thread, **look)
        room.show(message)
        return _envelope(int(params["chat_id"]), int(message.id))


def _envelope(chat_id, message_id):
    kind = {"type": "private"} if chat_id > 0 else {"type": "supergroup", "title": "Group"}
    return {"message_id": message_id, "date": int(time.time()), "chat": {"id": chat_id, **kind}}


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
