"""A loopback Slack workspace, and the people who write to the bot in it."""

import json
import re
from itertools import count

from aiohttp import web

from tests.standins.messenger import Chat, Message, MessengerServer, Room, hang_up
from tests.standins.slack_rules import Refusal, escape, read_message
from tests.standins.slack_socket import SocketMode

TEAM, BOT_USER = "T1", "UBOT"
BOT_TOKEN, APP_TOKEN = "xoxb-stand-in-secret", "xapp-stand-in-secret"


class SlackChat(Chat):
    """A channel's view includes the threads that grew from its messages, but not the numbered ones."""

    def __init__(self, server, group, user, thread):
        self.id, self.user = f"D{user}" if group is None else f"C{group}", f"U{user}"
        super().__init__(server, server.rooms.setdefault(self.id, Room()), f"slack:{self.user}")
        self.is_private = group is None
        self.thread = f"{thread}.000000" if thread else ""
        self.room.threads.add(self.thread)
        server.languages.setdefault(self.user, "en")

    @property
    def language(self):
        return self.server.languages[self.user]

    @language.setter
    def language(self, language):
        self.server.languages[self.user] = language

    async def say(self, text, addressed=True):
        if addressed and text.startswith("/") and not self.thread:
            return await self.slash("/chancery", escape(text[1:]))
        return await self.post(text=self._words(text) if addressed else escape(text))

    async def upload(self, name, content, caption=""):
        file_id = f"F{self.server.next_id()}"
        self.server.files[file_id] = content
        url = f"{self.server.url}/files/{file_id}"
        file = {"id": file_id, "name": name, "size": len(content), "url_private": url}
        return await self.post(text=self._words(caption), subtype="file_share", files=[file])

    async def edit(self, delivery, text):
        """Gives new words to the message that `delivery` sent. A slash command leaves none to edit."""
        kind, payload = delivery[0]
        assert kind == "events_api", "Only a message can be edited"
        first = payload["event"].get("message", payload["event"])
        old, stamp = self.server.said[first["ts"]], self.server.next_ts()
        new = old | {"text": self._words(text), "edited": {"user": self.user, "ts": stamp}}
        self.server.said[new["ts"]] = new
        change = {"subtype": "message_changed", "hidden": True, "message": new, "previous_message": old}
        return await self._announce({"ts": stamp, **change}, new)

    async def redeliver(self, delivery):
        for kind, payload in delivery:
            await self.server.socket.deliver(kind, payload)
        return delivery

    async def slash(self, command, text):
        where = {"channel_id": self.id, "channel_name": "directmessage" if self.is_private else "general"}
        who = {"team_id": TEAM, "user_id": self.user, "user_name": self.user.lower()}
        payload = {"command": command, "text": text, **where, **who, **self._interaction()}
        return await self.redeliver([("slash_commands", payload)])

    async def post(self, **fields):
        """Delivers a message with exactly these fields; a mention in a channel arrives twice."""
        message = {"user": self.user, "ts": self.server.next_ts()}
        message |= ({"thread_ts": self.thread} if self.thread else {}) | fields
        self.room.threads.add(message["ts"])
        self.server.said[message["ts"]] = message
        return await self._announce(message, message)

    async def _announce(self, event, message):
        where = {"channel": self.id, "channel_type": "im" if self.is_private else "channel"}
        events = [{"type": "message", **where, **event}]
        if not self.is_private and f"<@{BOT_USER}>" in message.get("text", ""):
            events.append({"type": "app_mention", "channel": self.id, **message})
        return await self.redeliver([self.server.callback(one) for one in events])

    async def _press(self, message, command):
        index = [value for _, value in message.actions].index(command)
        action = {"type": "button", "action_id": f"button-{index}", "block_id": "b", "value": command}
        container = {"type": "message", "channel_id": self.id, "message_ts": message.id}
        payload = {
            "type": "block_actions",
            "team": {"id": TEAM},
            "user": {"id": self.user, "username": self.user.lower(), "team_id": TEAM},
            "channel": {"id": self.id},
            "container": container | ({"thread_ts": message.thread} if message.thread else {}),
            "actions": [{**action, "action_ts": self.server.next_ts()}],
        }
        return await self.redeliver([("interactive", payload | self._interaction())])

    def _shows(self, message):
        numbered = message.thread if message.thread.endswith(".000000") else ""
        return numbered == self.thread and message.only_for in (None, self.user)

    def _words(self, text):
        if text.startswith("/"):
            return "!" + escape(text[1:])
        text = re.sub(r"https?://\S+", r"<\g<0>>", escape(text))
        return text if self.is_private else f"<@{BOT_USER}> {text}".rstrip()

    def _interaction(self):
        trigger = str(self.server.next_id())
        self.server.responses[trigger] = [self] * 5
        return {"trigger_id": trigger, "response_url": f"{self.server.url}/respond/{trigger}"}


class SlackServer(MessengerServer):
    platform = "slack"
    send_method = "chat.postMessage"
    edit_method = "chat.update"

    def __init__(self):
        super().__init__()
        self.bot_token, self.app_token = BOT_TOKEN, APP_TOKEN
        self.socket = SocketMode(self.changes)
        self.not_joined = set()
        self.files = {}
        self.said = {}  # people's messages, by ts
        self.languages = {}
        self.responses = {}  # the uses that each response URL has left
        self.next_id = count(1).__next__
        self._uploads = {}

    async def __aexit__(self, *_):
        self.socket.stop()
        await super().__aexit__()

    @property
    def env(self):
        tokens = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN}
        return {**tokens, "CHANCERY_SLACK_API_URL": f"{self.url}/api/"}

    async def connected(self, timeout=60):
        assert await self.changes.until(lambda: self.socket.sockets, timeout), "No bot is connected to Slack"

    async def settled(self, timeout=20):
        waiting = self.socket.unacknowledged
        assert await self.changes.until(lambda: not waiting, timeout), f"Unacknowledged: {waiting}"

    def next_ts(self):
        seconds, fraction = divmod(self.next_id(), 999_999)
        return f"{1_800_000_000 + seconds}.{fraction + 1:06}"

    def callback(self, event):
        envelope = {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{self.next_id()}"}
        return "events_api", envelope | {"event": event}

    def _open_chat(self, group, user, thread):
        return SlackChat(self, group, user, thread)

    def _routes(self):
        return [
            web.route("*", "/api/{method}", self._call),
            web.get("/socket/{ticket}", self.socket.serve),
            web.get("/files/{id}", self._download),
            web.post("/upload/{id}", self._upload),
            web.post("/respond/{trigger}", self._respond),
        ]

    async def _call(self, request):
        method = request.match_info["method"]
        is_json = request.content_type == "application/json" and await request.read()
        params = {**request.query, **(await request.json() if is_json else await request.post())}
        if failure := self._record(method, params):
            return _failed(request, failure)
        methods = {
            "auth.test": lambda _: {"team_id": TEAM, "user_id": BOT_USER, "bot_id": "B1"},
            "apps.connections.open": self._open_socket,
            "users.info": self._user,
            "conversations.open": self._open_dm,
            "chat.postMessage": self._send,
            "chat.update": self._edit,
            "files.getUploadURLExternal": self._start_upload,
            "files.completeUploadExternal": self._finish_upload,
        }
        token = self.app_token if method == "apps.connections.open" else self.bot_token
        try:
            if request.headers.get("Authorization") != f"Bearer {token}":
                raise Refusal("invalid_auth")
            if method not in methods:
                raise Refusal("unknown_method")
            return web.json_response({"ok": True, **methods[method](params)})
        except Refusal as refusal:
            return web.json_response({"ok": False, "error": str(refusal)})

    def _open_socket(self, params):
        return {"url": f"{self.url.replace('http', 'ws')}/socket/{self.socket.issue_ticket()}"}

    def _user(self, params):
        if (user := params["user"]) not in self.languages:
            raise Refusal("user_not_found")
        about = {"id": user, "name": user.lower(), "profile": {"real_name": f"User {user[1:]}"}}
        if params.get("include_locale") in ("1", "true"):
            language = self.languages[user]
            about["locale"] = "en-US" if language == "en" else f"{language}-{language.upper()}"
        return {"user": about}

    def _open_dm(self, params):
        if params["users"] not in self.languages:
            raise Refusal("user_not_found")
        return {"channel": {"id": self.private(int(params["users"][1:])).id}}

    def _send(self, params):
        text, styled, actions = read_message(params)
        return self._show(params["channel"], params, text=text, styled=styled, actions=actions)

    def _edit(self, params):
        room = self._room(params["channel"])
        if not (message := room.find(params["ts"])):
            raise Refusal("message_not_found")
        message.text, message.styled, message.actions = read_message(params)
        message.edits += 1
        room.show(message)
        return {"channel": params["channel"], "ts": message.id}

    def _start_upload(self, params):
        if not int(params["length"]):
            raise Refusal("missing_argument")
        self._uploads[file_id := f"F{self.next_id()}"] = params["filename"]
        return {"file_id": file_id, "upload_url": f"{self.url}/upload/{file_id}"}

    async def _upload(self, request):
        if failure := self._record("upload", dict(request.match_info)):
            return _failed(request, failure)
        self.files[request.match_info["id"]] = await request.read()
        return web.Response(text="OK")

    def _finish_upload(self, params):
        (file,) = json.loads(params["files"])
        if file["id"] not in self._uploads or file["id"] not in self.files:
            raise Refusal("file_not_found")
        name = self._uploads.pop(file["id"])
        self._show(params["channel_id"], params, file_name=name, content=self.files[file["id"]])
        return {"files": [file]}

    async def _download(self, request):
        if failure := self._record("download", dict(request.match_info)):
            return _failed(request, failure)
        if request.headers.get("Authorization") != f"Bearer {self.bot_token}":
            page = '<!DOCTYPE html><html><title>Slack</title><form id="signin_form"></form></html>'
            return web.Response(text=page, content_type="text/html")
        if request.match_info["id"] not in self.files:
            raise web.HTTPNotFound
        return web.Response(body=self.files[request.match_info["id"]])

    async def _respond(self, request):
        params = await request.json()
        if failure := self._record("response_url", params):
            return _failed(request, failure)
        if not (uses := self.responses.get(request.match_info["trigger"])):
            return web.Response(status=404, text="used_url")
        chat = uses.pop()
        try:
            text, styled, actions = read_message(params)
        except Refusal as refusal:
            return web.Response(status=400, text=str(refusal))
        only_for = None if params.get("response_type") == "in_channel" else chat.user
        thread = params.get("thread_ts") or ""
        chat.room.show(Message(self.next_ts(), text, thread, actions, styled, only_for=only_for))
        return web.Response(text="ok")

    def _room(self, channel):
        if channel not in self.rooms:
            raise Refusal("channel_not_found")
        if channel in self.not_joined:
            raise Refusal("not_in_channel")
        return self.rooms[channel]

    def _show(self, channel, params, **look):
        room, thread = self._room(channel), params.get("thread_ts") or ""
        if thread and thread not in room.threads:
            raise Refusal("thread_not_found")
        message = Message(self.next_ts(), thread=thread, **look)
        room.threads.add(message.id)
        room.show(message)
        return {"channel": channel, "ts": message.id}


def _failed(request, failure):
    if failure.status == 0:
        return hang_up(request)
    if failure.status == 429:
        headers = {"Retry-After": str(failure.retry_after or 1)}
        return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers=headers)
    if isinstance(failure.status, str):
        return web.json_response({"ok": False, "error": failure.status})
    return web.Response(status=failure.status, text="<html>Arranged failure</html>", content_type="text/html")
