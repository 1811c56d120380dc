"""Where a payload came from, and so where its answer goes."""

from dataclasses import dataclass

from core.events import Address, Conversation

# A message's id is its `ts`. These prefixes mark the ids that `chat.update` cannot take as they are.
STREAMED, EPHEMERAL, NO_MESSAGE = "stream:", "ephemeral:", "view:"


@dataclass(frozen=True)
class Place:
    team: str
    channel: str  # or, for their private chat, the user
    user: str
    thread: str = ""
    response_url: str = ""
    from_home: bool = False  # no response URL then, but the bot may be no member of the channel either

    @property
    def private(self) -> bool:
        return self.channel.startswith("D") or is_user(self.channel)

    @property
    def address(self) -> Address:
        # Named after its person, a private chat has one key however it is reached, and a command typed
        # in two people's DM cannot open a conversation that is called private yet shared by both.
        chat = self.user if self.private else self.channel
        conversation = Conversation("slack", self.team, chat, self.thread)
        fallback = f"{self.response_url} {self.user}" if self.response_url or self.from_home else ""
        return Address(conversation, fallback, "" if chat == self.channel else self.channel)


def read_fallback(to: Address) -> tuple[str, str]:
    """The response URL and the person whom it answers. Either may be empty."""
    url, _, user = to.fallback.partition(" ")
    return url, user or (to.conversation.chat if is_user(to.conversation.chat) else "")


def is_user(chat: str) -> bool:
    return chat.startswith(("U", "W"))
