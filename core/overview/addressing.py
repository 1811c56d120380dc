"""Which commands are the bot's own in a chat. In a group, any other is most likely another bot's."""

import time

from core.commands.table import CommandTable, split_word
from core.events import Address, Conversation, Event
from core.preferences import EVERYONE
from core.services import Services
from core.workflows.names import announced

AWAITED_SECONDS = 120.0  # `/command add` may have to wait for an answer that is being written


class ChatCommands:
    """Takes a chat by the id that its platform uses at present. Reads nothing."""

    def __init__(self, services: Services) -> None:
        self.table, self._chats = services.commands, services.courier.chats
        self._awaited: dict[tuple[str, str], float] = {}

    def scope(self, conversation: Conversation) -> str:
        return self._first(conversation).whole_chat.key

    def here(self, conversation: Conversation) -> CommandTable:
        return self.table.here(self._first(conversation))

    def scopes(self, platform: str, workspace: str) -> list[str]:
        """The chats that have commands of their own, or have had."""
        chats = (Conversation.from_key(scope) for scope in self.table.stored if scope != EVERYONE)
        return [chat.key for chat in chats if (chat.platform, chat.workspace) == (platform, workspace)]

    def present_id(self, scope: str) -> str:
        address = self._chats.forwarded(Address(Conversation.from_key(scope)))
        return address.channel or address.conversation.chat

    def note(self, event: Event) -> None:
        """Call it as each event is read: a command may be used before its `/command add` has run."""
        if name := announced(event.text):
            now = time.monotonic()
            self._awaited = {key: until for key, until in self._awaited.items() if until > now}
            self._awaited[self.scope(event.conversation), name] = now + AWAITED_SECONDS

    def is_added(self, conversation: Conversation, words: str) -> bool:
        """Whether words without a slash are a command that the chat has besides the built-in ones."""
        name = split_word(words)[0].lower()
        if name in self.table.reserved:
            return False
        is_awaited = self._awaited.get((self.scope(conversation), name), 0.0) > time.monotonic()
        return is_awaited or self.here(conversation).is_command(words)

    def _first(self, conversation: Conversation) -> Conversation:
        return self._chats.forwarded(Address(conversation)).conversation
