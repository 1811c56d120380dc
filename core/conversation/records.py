"""Messages form a tree: each has a parent, and a conversation points at the last one of its branch."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from textwrap import indent
from typing import Protocol

from core.events import Conversation
from core.model.port import Role

_QUOTE = re.compile(r"\A(?:> .*\n)+\n")
_PICTURES = re.compile(r"\A> \[image: .*\]\n")


def with_pictures(text: str, names: str) -> str:
    """A message as it is stored if it came with pictures: they are named in a quote, and not kept."""
    gap = "" if _QUOTE.match(text) else "\n"
    return f"> [image: {' '.join(names.split())}]\n{gap}{text}"


def had_pictures(text: str) -> bool:
    return bool(_PICTURES.match(text))


def under_quote(quote: str, text: str) -> str:
    """A message as it is stored if it replies to some words."""
    return f"{indent(quote, '> ', lambda _: True)}\n\n{text}" if quote else text


def quote_in(text: str) -> str:
    return re.sub(r"(?m)^> ", "", text.removesuffix(own_words(text))).strip()


def own_words(text: str) -> str:
    """A stored message without the quote that it replies to."""
    return _QUOTE.sub("", text)


@dataclass(frozen=True)
class Message:
    role: Role
    text: str
    author: str  # a person's key, or the model's name
    author_name: str = ""  # set in groups, where the model must know who speaks
    platform_id: str = ""
    id: int = 0  # given when stored


@dataclass(frozen=True)
class History:
    """The branch's latest summary and the messages since."""

    summary: str
    messages: tuple[Message, ...]


@dataclass(frozen=True)
class Branch:
    """A run of messages from a root or a fork to a leaf."""

    first: int
    last: int
    length: int
    is_current: bool = False


@dataclass(frozen=True)
class Node:
    """A stored message in its tree."""

    id: int
    parent: int | None
    role: Role
    author_name: str
    at: datetime
    text: str


@dataclass(frozen=True)
class Tree:
    """All that grew from one `/new`, with the branches that begin by editing its first message."""

    id: int  # of its first message
    conversation: Conversation
    title: str  # the name that it was given, or else its first words
    size: int
    last_at: datetime
    head: int | None  # the message that the chat goes on from, if that is in this tree
    last: int = 0  # its newest message
    found: str = ""  # after a search, the first place with the words


class Messages(Protocol):
    async def trees(self, chat: Conversation, words: str = "", most: int = 50, skip: int = 0) -> list[Tree]:
        """Of the chat and its threads, the latest used first. With words, only those that hold them."""

    async def tree(self, chat: Conversation, message: int) -> Tree | None:
        """The one that holds the message, if that is of this chat or of one of its threads."""

    async def nodes(self, tree: Tree, after: int = 0) -> list[Node]:
        """In the order of their ids, so a parent comes before its children."""

    async def rename(self, tree: Tree, title: str, by: str = "") -> None:
        """`by` is the person's key, for export and erasure. An empty title takes the name away."""

    async def firsts(self, chat: Conversation) -> list[int]:
        """The ids of its trees and its threads', oldest first, so a tree's place never changes."""

    async def node(self, conversation: Conversation, message: int) -> Node | None:
        """None unless it is of this very conversation."""

    async def head(self, conversation: Conversation) -> int | None:
        """The message that it goes on from."""

    async def has_begun(self, conversation: Conversation) -> bool:
        """Whether it has had a message or a `/new`."""

    async def answers_near(self, conversation: Conversation, at: datetime, each_side: int) -> list[Node]:
        """The nearest in time first."""

    async def written(self, conversation: Conversation, platform_id: str) -> Message | None:
        """The latest wording of a person's message."""

    async def get(self, ids: Collection[int]) -> dict[int, Message]: ...

    async def history_before(self, message: int) -> History: ...

    async def history_through(self, message: int) -> History: ...

    async def branches(self, conversation: Conversation) -> list[Branch]:
        """In the order of their beginnings, so a branch's place never changes."""

    async def go_on_from(self, conversation: Conversation, message: int) -> None: ...

    async def history(self, conversation: Conversation) -> History: ...

    async def append(
        self,
        conversation: Conversation,
        said: Sequence[Message],
        at: datetime,
        *,
        wants_summary: bool,
        below: int | None = None,
        beside: int | None = None,
    ) -> int | None:
        """At the head, `below` a message (0: as a new root) or `beside` one. Returns the new head.

        Below a message of another conversation they share its path, but begin a tree of their own.
        """

    async def start_afresh(self, conversation: Conversation) -> None:
        """The next message becomes a new root; the old tree stays."""

    async def summarize(self, through: int, summary: str) -> None:
        """Attaches to a message the summary of the path from the root to it."""

    async def wanting_summary(self) -> list[Conversation]: ...

    async def want_no_summary(self, conversation: Conversation) -> None: ...
