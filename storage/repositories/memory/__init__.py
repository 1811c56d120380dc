"""Chats' memories. `of` is the only way to one, and every statement behind it names the scope."""

from sqlalchemy import select, text

from core.events import Conversation
from core.memory.records import scope_of
from storage.repositories.base import Repository
from storage.repositories.memory.facts import SqlChatMemory
from storage.tables.conversation import UNREAD, messages
from storage.tables.memory import facts, memories


class SqlMemories(Repository):
    def of(self, conversation: Conversation) -> SqlChatMemory:
        return SqlChatMemory(self._connection, scope_of(conversation))

    async def scopes(self) -> set[str]:
        return {row.scope for row in await self._rows(select(memories.c.scope))}

    async def with_work(self) -> list[Conversation]:
        rows = await self._rows(select(messages.c.conversation).where(UNREAD).distinct())
        rows += await self._rows(select(facts.c.scope).where(text("chore > 0")).distinct())
        return list(dict.fromkeys(Conversation.from_key(key).whole_chat for (key,) in rows))
