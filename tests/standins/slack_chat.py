"""What a person can do in Slack, as the payloads that it causes."""

import re

from tests.standins.messenger import Chat, Room
from tests.standins.slack_rules import BOT_USER, TEAM, escape
from tests.standins.slack_views import View


class SlackChat(Chat):
    """A channel's view includes the threads that grew from its messages, but not the numbered ones."""

    def __init__(self, server, group, user, thread):
        self.id, self.user = f"D{user}" if group is None else f"C{group}", f"U{user}"
        super().__init__(server, server.rooms.setdefault(self.id, Room()), f"slack:{self.user}")
        self.is_private = group is None
        self.thread = f"{thread}.000000" if thread else ""
        self.room.threads.add(self.thread)
        server.languages.setdefault(self.user, "en")
        if not self.is_private:
            server.members[self.id].add(self.user)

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
        file = self.server.store_file(name, content)
        return await self.post(text=self._words(caption), subtype="file_share", files=[file])

    async def photos(self, *contents, caption="", addressed=True):
        files = [self.server.store_file("image.png", content) for content in contents]
        text = self._words(caption) if addressed else escape(caption)
        return await self.post(text=text, subtype="file_share", files=files)

    async def speak(self, content, addressed=True):
        """Slack may give a clip a video's name and type."""
        clip = self.server.store_file("audio_message.mp4", content, subtype="slack_audio")
        return await self.post(text=self._words("") if addressed else "", subtype="file_share", files=[clip])

    async def forward(self, content, is_sound, caption=""):
        """Someone else's recording or photo, with their caption."""
        file = self.server.store_file("audio_message.m4a" if is_sound else "image.png", content)
        return await self.post(text="", attachments=[{"is_share": True, "text": caption, "files": [file]}])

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
        if parent := self.server.said.get(message.get("thread_ts")):
            message["parent_user_id"] = parent["user"]
        self.room.threads.add(message["ts"])
        self.server.said[message["ts"]] = message
        return await self._announce(message, message)

    async def modal(self):
        """Waits for the one that this person has been shown."""
        views = self.server.views
        assert await self.server.changes.until(lambda: self.user in views.modals, 20), "No modal was opened"
        return View(self, views.modals[self.user])

    async def home(self):
        """Opens the Home tab, and waits for it to be published afresh."""
        homes = self.server.views.homes
        homes.pop(self.user, None)
        opened = {"type": "app_home_opened", "user": self.user, "channel": f"D{self.user[1:]}", "tab": "home"}
        await self.redeliver([self.server.callback(opened)])
        assert await self.server.changes.until(lambda: self.user in homes, 20), "No home was published"
        return View(self, homes[self.user])

    async def interact(self, payload):
        """Returns what the acknowledgement holds."""
        who = {"team": {"id": TEAM}, "user": {"id": self.user, "username": self.user.lower()}}
        payload |= who | {"trigger_id": self.server.views.trigger(self.user)}
        await self.redeliver([("interactive", payload)])
        return await self.server.answer_to(payload)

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
        container["is_ephemeral"] = bool(message.only_for)
        payload = {
            "type": "block_actions",
            "team": {"id": TEAM},
            "user": {"id": self.user, "username": self.user.lower(), "team_id": TEAM},
            "channel": {"id": self.id},
            "container": container | ({"thread_ts": message.thread} if message.thread else {}),
            "actions": [{**action, "action_ts": self.server.next_ts()}],
        }
        return await self.redeliver([("interactive", payload | self._interaction(message))])

    def _shows(self, message):
        numbered = message.thread if message.thread.endswith(".000000") else ""
        return numbered == self.thread and message.only_for in (None, self.user)

    def _words(self, text):
        if text.startswith("/"):
            return "!" + escape(text[1:])
        text = re.sub(r"https?://\S+", r"<\g<0>>", escape(text))
        return text if self.is_private else f"<@{BOT_USER}> {text}".rstrip()

    def _interaction(self, pressed=None):
        trigger = self.server.views.trigger(self.user)
        self.server.responses[trigger] = [(self, pressed)] * 5
        return {"trigger_id": trigger, "response_url": f"{self.server.url}/respond/{trigger}"}
