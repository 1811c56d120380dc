"""The people who write to the bot through the Telegram stand-in."""

import mimetypes
import re
import time

from tests.standins.messenger import Chat, Room

BOT = {"id": 4242, "is_bot": True, "first_name": "Chancery", "username": "chancery_bot"}
HANDLE = f"@{BOT['username']}"
_SOUND_TYPES = {"voice": "audio/ogg", "audio": "audio/mpeg"}


def envelope(chat_id, message_id):
    return {"message_id": message_id, "date": int(time.time()), "chat": _chat(chat_id)}


def _chat(chat_id):
    private = {"type": "private", "first_name": f"User {chat_id}"}
    return {"id": chat_id, **(private if chat_id > 0 else {"type": "supergroup", "title": "Group"})}


class TelegramChat(Chat):
    def __init__(self, server, group, user, thread):
        self._first_id = user if group is None else -1_000_000_000_000 - group
        super().__init__(server, server.rooms.setdefault(str(self._first_id), Room()), f"telegram:{user}")
        self.user, self.thread, self.is_private = user, str(thread or ""), group is None
        self.room.threads.add(self.thread)

    @property
    def id(self):
        return self.server.moved.get(self._first_id, self._first_id)

    @property
    def language(self):
        return self.server.languages.get(self.user, "en")

    @language.setter
    def language(self, language):
        self.server.languages[self.user] = language

    @property
    def draft(self):
        return next((message for message in self.messages if message.id.startswith("draft")), None)

    async def say(self, text, addressed=True):
        return self.post(**self._words("text", text, addressed))

    async def upload(self, name, content, caption="", addressed=True):
        return self.post(document=self._document(name, content), **self._words("caption", caption, addressed))

    async def album(self, files, caption="", captioned=0):
        """An update for each (name, content). Only the one at the index `captioned` has the caption."""
        group, deliveries = str(self.server.next_id()), []
        for index, file in enumerate(files):
            words = self._words("caption", caption, True) if index == captioned % len(files) else {}
            deliveries.append(self.post(document=self._document(*file), media_group_id=group, **words))
        return deliveries

    async def photos(self, *contents, caption="", addressed=True):
        """Telegram lists each in several sizes. The caption is on the first, whose delivery is returned."""
        group, deliveries = {"media_group_id": str(self.server.next_id())} if contents[1:] else {}, []
        for content in contents:
            words = {} if deliveries else self._words("caption", caption, addressed)
            deliveries.append(self.post(photo=self._sizes(content), **group, **words))
        return deliveries[0]

    async def speak(self, content, addressed=True, kind="voice"):
        """`kind` may be `audio` or `video_note` too. A recording has no words to mention the bot with."""
        about = {"length": 384} if kind == "video_note" else {"mime_type": _SOUND_TYPES[kind]}
        replies = addressed and not self.is_private
        parent = {"reply_to_message": self._as_sent(self.messages[-1])} if replies else {}
        return self.post(**{kind: self._stored(content) | {"duration": 2, **about}}, **parent)

    async def forward(self, content, is_sound, caption=""):
        """Someone else's recording or photo, with their caption."""
        voice = {"voice": self._stored(content) | {"duration": 2}}
        origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Someone"}
        media = voice if is_sound else {"photo": self._sizes(content)}
        return self.post(forward_origin=origin, **media, **self._words("caption", caption, False))

    async def edit(self, delivery, text):
        """Changes the words of a message, which addresses the bot if it did before."""
        old = delivery.get("message") or delivery["edited_message"]
        field = "text" if "text" in old else "caption"
        kept = {key: value for key, value in old.items() if key != field and not key.endswith("entities")}
        words = self._words(field, text, HANDLE in old.get(field, ""))
        return self.server.deliver({"edited_message": {**kept, **words, "edit_date": int(time.time())}})

    async def reply(self, message, text, quote=None):
        """Replies to one of the bot's messages, or to a delivery; `quote` is the part picked by hand."""
        theirs = isinstance(message, dict)
        parent = message["message"] if theirs else self._as_sent(message)
        fields = {"reply_to_message": {k: v for k, v in parent.items() if k != "reply_to_message"}}
        if quote:
            position = parent.get("text", parent.get("caption", "")).index(quote)
            fields["quote"] = {"text": quote, "position": position, "is_manual": True}
        return self.post(**fields, **self._words("text", text, addressed=theirs))

    async def block(self):
        """Blocks the bot, or removes it from the group."""
        self.server.blocked_by.add(self.id)
        return self._membership({"status": "member"}, {"status": "kicked", "until_date": 0})

    async def unblock(self):
        self.server.blocked_by.discard(self.id)
        return self._membership({"status": "kicked", "until_date": 0}, {"status": "member"})

    async def migrate(self, announced=True):
        """The group becomes a supergroup with a new id. Unannounced is as if the bot was away for a day."""
        old, new = self.id, self.id - 1_000_000_000
        if announced:
            self.post(migrate_to_chat_id=new)
        self.server.moved[old], self.server.rooms[str(new)] = new, self.room
        self.server.founded[new] = self.server.next_id()
        return self.post(migrate_from_chat_id=old) if announced else None

    async def stop_draft(self):
        """Presses the button under the draft."""
        assert self.draft, f"No draft in:\n{self.transcript}"
        topic = {"message_thread_id": int(self.thread)} if self.thread else {}
        stop = {"chat": _chat(self.id), "draft_id": int(self.draft.id.split(":")[1]), **topic}
        return self.server.deliver({"stopped_message_generation": stop})

    def close_topic(self):
        self.server.closed_topics.add((self.id, self.thread))

    def delete_topic(self):
        self.room.threads.discard(self.thread)
        for message in self.messages:
            self.delete(message)

    async def redeliver(self, delivery):
        self.server.deliver(delivery)

    def post(self, **fields):
        """Delivers a message with exactly these fields, and what Telegram adds in a topic."""
        message = self._message(self.server.next_id())
        if self.thread and not self.is_private:
            opening = {"from": BOT, "forum_topic_created": {"name": "Topic", "icon_color": 1}}
            message["reply_to_message"] = self._message(int(self.thread)) | opening
        return self.server.deliver({"message": message | fields})

    async def _press(self, message, command):
        query = {"id": str(self.server.next_id()), "from": self._sender, "chat_instance": str(self.id)}
        gone = {**envelope(self.id, int(message.id)), "date": 0}
        shown = gone if message.deleted else self._as_sent(message)
        return self.server.deliver({"callback_query": {**query, "message": shown, "data": command}})

    def _shows(self, message):
        return message.thread == self.thread

    @property
    def _sender(self):
        name = f"User {self.user}"
        return {"id": self.user, "is_bot": False, "first_name": name, "language_code": self.language}

    def _message(self, message_id):
        topic = {"message_thread_id": int(self.thread), "is_topic_message": True} if self.thread else {}
        return {**envelope(self.id, message_id), "from": self._sender, **topic}

    def _as_sent(self, message):
        body = {"text": message.text}
        if message.is_photo:
            body = {"photo": self._sizes(message.content)}
        elif message.content is not None:
            body = {"document": self._document(message.file_name, message.content)}
        if message.actions:
            keys = [{"text": label, "callback_data": data} for label, data in message.actions]
            body["reply_markup"] = {"inline_keyboard": [keys]}
        return {**self._message(int(message.id)), "date": int(message.sent), "from": BOT, **body}

    def _document(self, name, content):
        media_type = mimetypes.guess_type(name)[0]
        return self._stored(content) | {"file_name": name} | ({"mime_type": media_type} if media_type else {})

    def _sizes(self, content):
        sizes = ((b"a thumbnail", 90), (content, 1280))
        return [self._stored(one) | {"width": side, "height": side} for one, side in sizes]

    def _stored(self, content):
        file_id = f"file{len(self.server.files)}"
        self.server.files[file_id] = content
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": len(content)}

    def _membership(self, old, new):
        change = {"old_chat_member": {**old, "user": BOT}, "new_chat_member": {**new, "user": BOT}}
        change |= {"chat": _chat(self.id), "from": self._sender, "date": int(time.time())}
        return self.server.deliver({"my_chat_member": change})

    def _words(self, field, text, addressed):
        if addressed and not self.is_private:
            text, commands = re.subn(r"^/\w+(?=\s|$)", rf"\g<0>{HANDLE}", text)
            text = text if commands or text.startswith("/") else f"{HANDLE} {text}".rstrip()
        words = {field: text} if text else {}
        if marked := re.match(r"[/@][\w@]+", text, re.ASCII):
            kind = "bot_command" if text[0] == "/" else "mention"
            entities = "entities" if field == "text" else "caption_entities"
            words[entities] = [{"type": kind, "offset": 0, "length": marked.end()}]
        return words
