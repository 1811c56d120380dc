"""Where each chat can be reached. One that moves keeps its first id in all that is stored."""

import json
from dataclasses import replace

from core.delivery.records import Whereabouts
from core.events import Address, Conversation, Event, Notice
from core.peers import Peers
from core.store import Store

_CHAT = "chat"


class ChatDirectory:
    def __init__(self, store: Store, peers: Peers) -> None:
        self._store, self._peers = store, peers
        peers.listen(_CHAT, self._hear_of)
        self._known: dict[Conversation, Whereabouts] = {}
        self._first_ids: dict[Conversation, str] = {}

    async def load(self) -> None:
        async with self._store.reading() as records:
            for whereabouts in await records.chats.all():
                self._learn(whereabouts)

    def is_shut_out(self, conversation: Conversation) -> bool:
        return self._of(conversation).shut_out

    def forwarded(self, address: Address) -> Address:
        """Under the chat's first id, and going to its present one."""
        conversation = address.conversation
        conversation = replace(
            conversation, chat=self._first_ids.get(conversation.whole_chat, conversation.chat)
        )
        return replace(
            address, conversation=conversation, channel=self._of(conversation).now_at or address.channel
        )

    async def hear(self, event: Event) -> Event:
        """Takes note of what the event says about its chat, and gives it the chat's first id."""
        event = replace(event, address=self.forwarded(event.address))
        if event.address.via:  # it says nothing of the messenger
            return event
        known = self._of(event.conversation)
        if event.message_id and known.now_at:  # it numbers its messages anew
            event = replace(event, message_id=f"{known.now_at}:{event.message_id}")
        if event.notice is Notice.MOVED:
            await self._note(replace(known, now_at=event.text, shut_out=False))
        else:
            await self._note(replace(known, shut_out=event.notice is Notice.SHUT_OUT))
        return event

    async def note_shut_out(self, conversation: Conversation) -> None:
        await self._note(replace(self._of(conversation), shut_out=True))

    async def _note(self, whereabouts: Whereabouts) -> None:
        if whereabouts != self._of(whereabouts.chat):
            async with self._store.writing() as records:
                await records.chats.note(whereabouts)
            self._learn(whereabouts)
            self._peers.tell(
                _CHAT, json.dumps([whereabouts.chat.key, whereabouts.now_at, whereabouts.shut_out])
            )

    def _hear_of(self, words: str, _: str) -> None:
        key, now_at, shut_out = json.loads(words)
        self._learn(Whereabouts(Conversation.from_key(key), now_at, shut_out))

    def _learn(self, whereabouts: Whereabouts) -> None:
        self._known[whereabouts.chat] = whereabouts
        if whereabouts.now_at:
            self._first_ids[replace(whereabouts.chat, chat=whereabouts.now_at)] = whereabouts.chat.chat

    def _of(self, conversation: Conversation) -> Whereabouts:
        return self._known.get(conversation.whole_chat) or Whereabouts(conversation.whole_chat)
