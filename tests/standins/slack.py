"""A loopback Slack workspace, and the people who write to the bot in it."""

import json
import mimetypes
import time
from collections import defaultdict
from itertools import count

from aiohttp import web

from tests.standins.messenger import Failure, Message, MessengerServer, hang_up
from tests.standins.slack_chat import SlackChat
from tests.standins.slack_http import SIGNING_SECRET, HttpDelivery
from tests.standins.slack_rules import (
    BOT_USER,
    SCOPES,
    TEAM,
    RateLimits,
    Refusal,
    read_markdown_text,
    read_message,
)
from tests.standins.slack_socket import SocketMode
from tests.standins.slack_views import Views

BOT_TOKEN, APP_TOKEN = "xoxb-stand-in-secret", "xapp-stand-in-secret"


class SlackServer(MessengerServer):
    platform = "slack"
    send_method = "chat.postMessage"
    edit_method = "chat.update"

    def __init__(self, *, http=False):
        """With `http`, payloads are posted to the bot, and `socket` is what posts them."""
        super().__init__()
        self.bot_token, self.app_token = BOT_TOKEN, APP_TOKEN
        self.http = http
        self.socket = HttpDelivery(self.changes) if http else SocketMode(self.changes)
        self.views = Views(self)
        self.rate_limits = RateLimits()
        self.scopes = set(SCOPES)
        self.members = defaultdict(set)
        self.statuses = {}  # by channel and thread
        self.streams = {}  # the Markdown of those that are open; remove one to let it expire
        self.not_joined = set()
        self.hollow = set()  # methods that say "ok" and do nothing, as a gateway to Slack might
        self.files = {}
        self.said = {}  # people's messages, by ts
        self.languages = {}
        self.responses = {}  # the uses that each response URL has left
        self.next_id = count(1).__next__
        self._uploads, self._file_infos, self._last_ts = {}, {}, 0

    async def __aexit__(self, *_):
        self.socket.stop()
        await super().__aexit__()

    @property
    def env(self):
        env = {"SLACK_BOT_TOKEN": BOT_TOKEN, "CHANCERY_SLACK_API_URL": f"{self.url}/api/"}
        if self.http:
            return env | {"SLACK_SIGNING_SECRET": SIGNING_SECRET, "CHANCERY_LISTEN": self.socket.address}
        return env | {"SLACK_APP_TOKEN": APP_TOKEN}

    async def connected(self, timeout=60):
        if self.http:
            await self.socket.verify(timeout)
            return
        assert await self.changes.until(lambda: self.socket.sockets, timeout), "No bot is connected to Slack"

    async def settled(self, timeout=20):
        waiting = self.socket.unacknowledged
        assert await self.changes.until(lambda: not waiting, timeout), f"Unacknowledged: {waiting}"

    async def answer_to(self, payload, timeout=20):
        """Waits for its acknowledgement, and gives what that holds."""
        answers = self.socket.answers
        found = await self.changes.until(lambda: [body for sent, body in answers if sent is payload], timeout)
        assert found, f"Unacknowledged: {payload}"
        return found[-1]

    def next_ts(self):
        """Always odd, so never that of a numbered thread."""
        self._last_ts = max(self._last_ts + 2, time.time_ns() // 1000 | 1)
        return "{}.{:06}".format(*divmod(self._last_ts, 1_000_000))

    def store_file(self, name, content, **fields):
        """As a message lists it."""
        self.files[file_id := f"F{self.next_id()}"] = content
        file = {
            "id": file_id,
            "name": name,
            "mimetype": mimetypes.guess_type(name)[0] or "application/octet-stream",
            "size": len(content),
            "url_private": f"{self.url}/files/{file_id}",
        }
        return self._file_infos.setdefault(file_id, file | fields)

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
        if wait := self.rate_limits.wait(method, params.get("channel")):
            return _failed(request, Failure(429, 1, wait, 0))
        me = {"team_id": TEAM, "team": "Stand-in", "user_id": BOT_USER, "user": "chancery", "bot_id": "B1"}
        methods = {
            "auth.test": lambda _: me,
            "users.conversations": self._channels,
            "conversations.info": self._channel_info,
            "conversations.replies": self._replies,
            "chat.delete": self._delete,
            "chat.startStream": self._start_stream,
            "chat.appendStream": self._append_stream,
            "chat.stopStream": self._stop_stream,
            "assistant.threads.setStatus": self._set_status,
            "views.open": self.views.open,
            "views.publish": self.views.publish,
            "files.info": self._file_info,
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
            if method in self.hollow:
                return web.json_response({"ok": True})
            if method not in methods:
                raise Refusal("unknown_method")
            if any(method in allowed for scope, allowed in SCOPES.items() if scope not in self.scopes):
                raise Refusal("missing_scope")
            headers = {"x-oauth-scopes": ",".join(sorted(self.scopes))}
            return web.json_response({"ok": True, **methods[method](params)}, headers=headers)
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

    def _channel_info(self, params):
        if params["channel"] not in self.rooms:
            raise Refusal("channel_not_found")
        return {"channel": {"id": params["channel"], "name": "general", "is_mpim": False}}

    def _channels(self, params):
        return {"channels": [{"id": one} for one, users in self.members.items() if params["user"] in users]}

    def _replies(self, params):
        room, ts = self._room(params["channel"]), params["ts"]
        own = room.find(ts)
        if not (first := _as_posted(own) if own else self.said.get(ts)):
            raise Refusal("thread_not_found")
        users = {one["user"] for one in self.said.values() if one.get("thread_ts") == ts != one["ts"]}
        users |= {BOT_USER for one in room.messages.values() if one.thread == ts}
        return {"messages": [first | {"thread_ts": ts, "reply_users": sorted(users)}]}

    def _file_info(self, params):
        if params["file"] not in self._file_infos:
            raise Refusal("file_not_found")
        return {"file": self._file_infos[params["file"]]}

    def _set_status(self, params):
        if params["thread_ts"] not in self._room(params["channel_id"]).threads - {""}:
            raise Refusal("invalid_thread_ts")
        self.statuses[params["channel_id"], params["thread_ts"]] = params["status"]
        return {}

    def _start_stream(self, params):
        if not params.get("thread_ts"):
            raise Refusal("invalid_thread_ts")
        for name in () if params["channel"].startswith("D") else ("recipient_team_id", "recipient_user_id"):
            if not params.get(name):
                raise Refusal(f"missing_{name}")
        text, styled = read_markdown_text(markdown := params.get("markdown_text", ""))
        shown = self._show(params["channel"], params, text=text, styled=styled)
        self.streams[shown["ts"]] = markdown
        return shown

    def _append_stream(self, params):
        room, message = self._message(params)
        if message.id not in self.streams:
            raise Refusal("message_not_in_streaming_state")
        markdown = self.streams[message.id] + params.get("markdown_text", "")
        message.text, message.styled = read_markdown_text(markdown)
        self.streams[message.id] = markdown
        room.show(message)
        return {"channel": params["channel"], "ts": message.id}

    def _stop_stream(self, params):
        answer = self._append_stream(params)
        del self.streams[params["ts"]]
        return answer

    def _delete(self, params):
        self._message(params)[1].deleted = True
        return {}

    def _message(self, params):
        room = self._room(params["channel"])
        if not (message := room.find(params["ts"])) or message.only_for:
            raise Refusal("message_not_found")
        return room, message

    def _send(self, params):
        text, styled, actions = read_message(params)
        channel = params["channel"]
        if channel in self.languages:  # only this method takes a user's id for a channel's
            channel = self._open_dm({"users": channel})["channel"]["id"]
        return self._show(channel, params, text=text, styled=styled, actions=actions)

    def _edit(self, params):
        room, message = self._message(params)
        if message.id in self.streams:
            raise Refusal("streaming_state_conflict")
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
        files, comment = json.loads(params["files"]), params.get("initial_comment", "")
        if not 1 <= len(files) <= 14:  # not published: python-slack-sdk's issue 1653 reports it
            raise Refusal("internal_error" if files else "invalid_arguments")
        if not params["channel_id"].startswith(("C", "G", "D", "Z")):
            raise Refusal("invalid_arguments")
        if not all(file["id"] in self._uploads and file["id"] in self.files for file in files):
            raise Refusal("file_not_found")
        album = files[0]["id"] if files[1:] else ""
        for file in files:
            look = {"file_name": self._uploads.pop(file["id"]), "content": self.files[file["id"]]}
            self._show(params["channel_id"], params, text=comment, album=album, **look)
        return {"files": files}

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
        chat, pressed = uses.pop()
        try:
            text, styled, actions = read_message(params)
        except Refusal as refusal:
            return web.Response(status=400, text=str(refusal))
        only_for = None if params.get("response_type") == "in_channel" else chat.user
        thread = params.get("thread_ts") or ""
        replaced = pressed if params.get("replace_original", True) else None
        chat.room.show(
            Message(
                replaced.id if replaced else self.next_ts(), text, thread, actions, styled, only_for=only_for
            )
        )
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
        self.statuses.pop((channel, thread), None)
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


def _as_posted(message):
    buttons = [{"type": "button", "value": value} for _, value in message.actions]
    blocks = [{"type": "rich_text"}, *([{"type": "actions", "elements": buttons}] if buttons else [])]
    return {"user": BOT_USER, "bot_id": "B1", "ts": message.id, "text": message.text, "blocks": blocks}
