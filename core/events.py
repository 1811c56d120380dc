"""What arrives from any platform, in one shape."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

MAX_FILE_BYTES = 20 * 1024 * 1024
MAX_MESSAGE_CHARACTERS = 200_000  # with all its pieces


class _Storable:
    def __post_init__(self) -> None:
        # Half a surrogate pair is valid in a JSON payload but cannot be stored, and would block its batch.
        for name, value in vars(self).items():
            if isinstance(value, str) and not value.isascii():
                object.__setattr__(self, name, value.encode(errors="replace").decode())


@dataclass(frozen=True)
class Conversation:
    """A chat, or one thread or topic of it. Its key scopes every record and checkpoint."""

    platform: str
    workspace: str
    chat: str
    thread: str = ""

    @property
    def key(self) -> str:
        return "/".join((self.platform, self.workspace, self.chat, self.thread))

    @classmethod
    def from_key(cls, key: str) -> "Conversation":
        return cls(*key.split("/", 3))

    @property
    def whole_chat(self) -> "Conversation":
        return replace(self, thread="") if self.thread else self


@dataclass(frozen=True)
class Address:
    """Where a reply goes."""

    conversation: Conversation
    fallback: str = ""  # the platform's own second route, such as Slack's response URL
    channel: str = ""  # the platform's id for the chat, where that is not the conversation's
    via: str = ""  # the platform that carries the reply, where that is not the conversation's own


@dataclass(frozen=True)
class Person(_Storable):
    platform: str
    id: str
    name: str
    language: str = ""  # as the platform reports it; empty if it does not
    handle: str = ""  # a Telegram username, without its @

    @property
    def key(self) -> str:
        """The form used in CHANCERY_OWNERS and CHANCERY_ALLOW."""
        return f"{self.platform}:{self.id}"

    @classmethod
    def from_key(cls, key: str, name: str = "", language: str = "") -> "Person":
        platform, _, number = key.partition(":")
        return cls(platform, number, name, language)


class Medium(StrEnum):
    """What a file is, if not a document."""

    PICTURE = "picture"
    SOUND = "sound"


_SUFFIXES = {
    Medium.PICTURE: "jpg jpeg jfif png webp gif bmp tif tiff heic heif avif",
    Medium.SOUND: "ogg oga opus mp3 m4a aac wav flac amr aif aiff wma weba",
}


def medium_of(name: str, media_type: str | None = None) -> Medium | None:
    """By what the file is said to be, since it has not been fetched."""
    if stated := {"image": Medium.PICTURE, "audio": Medium.SOUND}.get((media_type or "").partition("/")[0]):
        return stated
    _, dot, suffix = name.lower().rpartition(".")
    return next((medium for medium, known in _SUFFIXES.items() if dot and suffix in known.split()), None)


@dataclass(frozen=True)
class Attachment(_Storable):
    """A file left where it is until a command needs it, so a stranger's upload costs nothing."""

    name: str
    handle: str  # what the platform needs to fetch it, also after a restart
    size: int = 0
    medium: Medium | None = field(default=None, repr=False)  # Import buttons hold a digest of the repr


class Notice(StrEnum):
    """News of the chat itself, which nobody is waiting to have answered."""

    MOVED = "moved"  # the event's address is the old one, and its text the chat's new id
    SHUT_OUT = "shut-out"  # the bot was blocked or removed
    LET_IN = "let-in"  # it was unblocked or added


@dataclass(frozen=True)
class Event(_Storable):
    """A message, command or button press meant for the bot. A command's text starts with `/name`."""

    id: str  # unique within the platform, and the same on redelivery
    address: Address
    sender: Person
    text: str
    private: bool
    attachments: tuple[Attachment, ...] = ()
    message_id: str = ""
    sent: float = 0.0  # the platform's Unix time for the message (not for its edit), if it gives one
    quote: str = ""  # the words that it replies to
    quoted_from: str = ""  # the first line of the message that they are from, if they are only a part of it
    cut: bool = False  # its text ends at the platform's limit, perhaps inside a word
    joined: bool = False  # it came in several pieces; the intake fills it in
    edited: bool = False  # new words for the earlier message `message_id`
    album: str = ""  # shared by files that were sent together and arrive one by one
    overheard: bool = False  # not addressed to the bot, so dropped unless it is a piece of a message that is
    pressed: str = ""  # for a button, the id of its message; the text is then the button's data
    document: int | None = None  # the one on the web page, or that the pressed button was made for
    notice: Notice | None = None
    below: int | None = None  # the stored message that it goes on from, if not the latest; 0 for a new root
    quoted_at: float = 0.0  # the Unix time of the message that it replies to, if that is the bot's
    quoted_button: str = ""  # the data of that message's first button
    quoted_media: tuple[Attachment, ...] = ()  # the pictures and recordings of the message that it replies to
    dictated: bool = False  # its text is what a recogniser heard, and may be wrong
    forwarded: bool = (
        False  # what it says, in words, pictures or sound, is someone else's, and never a request
    )

    @property
    def conversation(self) -> Conversation:
        return self.address.conversation

    @property
    def replies_to(self) -> str:
        """The first line of the message that it answers, which says what that message is about."""
        return self.quoted_from or self.quote.partition("\n")[0]

    @property
    def has_media(self) -> bool:
        return any(one.medium for one in self.attachments)

    @property
    def label(self) -> str:
        """Its words, or else the names of its files."""
        return self.text or ", ".join(one.name for one in self.attachments)

    def quoted(self, medium: Medium) -> tuple[Attachment, ...]:
        return tuple(one for one in self.quoted_media if one.medium == medium)

    @property
    def direct(self) -> Conversation:
        """Where only the sender reads. Platforms accept a person's id as the name of their private chat."""
        if self.private:
            return self.conversation
        return replace(self.conversation, chat=self.sender.id, thread="")
