"""One person in one chat, who sends what the plan says and waits for answers as a person would."""

import asyncio
from itertools import count

from benchmarks.faults.plan import POISONS, Kind, document, wording
from benchmarks.faults.reading import Said, label_in, read

PATIENCE = 120  # seconds, after which they go on and leave the rest to the judge
AFTER_WARNING = 8
REDELIVERED = "redelivery"


class Person:
    def __init__(self, chat, requests, host, redeliveries, repeats):
        self.chat, self.requests, self.sent = chat, requests, 0
        self._host, self._redeliveries, self._repeats = host, redeliveries, repeats
        self._deliveries = []
        self._proposals = {}  # by request: the message, its label and its Save button's data
        self._heard = set()
        self._labels = {}
        self._texts = {}

    async def write(self, chance):
        awaited = []
        for request in self.requests:
            await self._send(request)
            self.sent += 1
            awaited.append(request)
            if next(self._redeliveries):
                self._host.struck[REDELIVERED] += 1
                await self.chat.redeliver(chance.choice(self._deliveries[-5:]))
            if request.then_waits:
                await self.chat.room.changes.until(lambda: all(map(self._is_answered, awaited)), PATIENCE)
                awaited.clear()
            await asyncio.sleep(chance.uniform(0, 0.1))

    async def _send(self, request):
        match request.kind:
            case Kind.IMPORT:
                delivery = await self._import(document(request.place))
            case Kind.SET:
                delivery = await self._command(f"set 2 {wording(request)}")
            case Kind.DRAFT:
                delivery = await self._command(f"draft 2 rewrite it for schedule {request.mark}")
            case Kind.SAVE:
                delivery = await self._command("save")
            case Kind.SAVE_NAMED | Kind.PRESS:
                return await self._save(request)
            case _:
                delivery = await self.chat.say(f"Hello! How are you, {request.mark}?")
        self._deliveries.append(delivery)
        return None

    async def _import(self, content):
        """Told that the file could not be fetched, they send it again."""
        for attempt in count(1):
            delivery = await self.chat.upload(f"terms-{attempt}.md", content, "/import")
            endings = {(Said.IMPORTED, 0), (Said.NOT_FETCHED, attempt)}
            await self.chat.room.changes.until(lambda endings=endings: self._look() & endings, PATIENCE)
            if (Said.NOT_FETCHED, attempt) not in self._heard:
                break
        return delivery

    async def _command(self, words):
        if self.chat.server.platform == "slack":
            return await self.chat.say(f"!{words}", addressed=False)
        return await self.chat.say(f"/{words}")

    async def _save(self, request):
        if request.edit not in self._proposals:
            return
        chat, (message, label, data) = self.chat, self._proposals[request.edit]
        while True:
            before = len(chat.messages)
            is_press = request.kind is Kind.PRESS
            delivery = await (chat._press(message, data) if is_press else chat.say(f"/save {label}"))
            if chat.server.platform == "telegram" or delivery[0][0] == "events_api":
                self._deliveries.append(delivery)
                return
            if not await self._is_told_to_repeat(request, delivery[0][1], before):
                return
            self._repeats[request.edit] += 1

    async def _is_told_to_repeat(self, request, payload, before):
        """Slack sends a press or a slash command once, and shows an error if it is not acknowledged.

        The bot may also acknowledge with a warning: to send it again if no answer comes.
        """
        server, changes = self.chat.server, self.chat.room.changes
        waiting = server.socket.unacknowledged
        key = next((key for key, one in waiting.items() if one.payload is payload), None)
        await server.changes.until(lambda: key not in waiting or server.socket.sockets, PATIENCE)
        await server.changes.until(lambda: key not in waiting, server.socket.ack_seconds)
        if waiting.pop(key, None):
            return True
        if not request.then_waits:
            return False

        def is_warned():
            texts = [answer.get("text", "") for sent, answer in server.socket.answers if sent is payload]
            texts += [message.text for message in self.chat.messages[before:]]
            return any(read(text, {})[0] is Said.UNRECORDED for text in texts)

        await changes.until(lambda: self._is_answered(request) or is_warned(), PATIENCE)
        return is_warned() and not await changes.until(lambda: self._is_answered(request), AFTER_WARNING)

    def _is_answered(self, request):
        self._look()
        if request.kind in POISONS:
            return (Said.SET_ASIDE, request.number) in self._heard
        if request.edit:
            return (Said.SAVED, request.edit) in self._heard or request.edit not in self._proposals
        if request.kind is Kind.TALK:
            return request.answer[-1] in self._heard
        return (
            (Said.IMPORTED, 0) in self._heard
            if request.kind is Kind.IMPORT
            else request.number in self._proposals
        )

    def _look(self):
        for message in self.chat.messages[-40:]:
            if self._texts.get(message) == (look := (message.text, message.buttons)):
                continue
            self._texts[message] = look
            said, number = read(message.text, self._labels)
            self._heard.add(message.text.split()[-1] if said is Said.ANSWER else (said, number))
            if said is Said.PROPOSAL and "Save" in message.buttons:
                self._proposals[number] = message, label_in(message.text), dict(message.actions)["Save"]
        return self._heard
