"""A call on its way to a model, whom it is for, and the order that is fair between chats."""

import asyncio
import bisect
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from core.events import Conversation
from core.model.port import ChatModel, PromptMessage
from core.model.roles import Agent

PREFIX = 1500  # characters; prompts that agree this far are worth keeping together

_arrivals = itertools.count()


class Rank(Enum):
    PERSON = auto()
    JOB = auto()
    BACKGROUND = auto()


class Claim:
    """Whom calls are made for: a conversation, or one of its jobs."""

    def __init__(self, conversation: Conversation | None = None, job: str = "") -> None:
        self.conversation, self.job = conversation, job
        self.topic = (conversation.key if conversation else "") + job  # its calls stay on one host
        self.chat = (conversation.platform, conversation.workspace, conversation.chat) if conversation else ()
        self.ahead: Callable[[], int] = lambda: 0  # how many have the model first
        self.queued = 0.0  # seconds that a job has spent behind other jobs
        self.reading = 0.0  # the most seconds that a job's call has taken to its first word
        self.in_step = False
        self.last_host = ""


@dataclass(eq=False)
class Call:
    rank: Rank
    claim: Claim
    model: ChatModel
    prefix: int | None = None
    may_go_on: bool = False  # another call on the same prompt often follows at once
    failed: set[str] = field(default_factory=set)  # hosts
    gave_way: int = 0
    agent: Agent = Agent.TALK
    took: float = 0.0  # seconds, at its last try
    prompt_size: int = 0  # tokens, likewise

    # The rest is the scheduler's, and is set anew each time that the call is admitted.
    host: str = ""
    arrived: float = 0.0
    order: tuple[int, int, int] = (0, 0, 0)
    passed: int = 0  # calls that went first out of turn
    streak: int = 0  # calls of its conversation that came straight before it
    started: bool = False
    waiter: asyncio.Future[None] | None = None
    displaced: asyncio.Event | None = None  # None: it gives way to nobody

    @property
    def untried(self) -> Mapping[str, bool]:
        return {host: loaded for host, loaded in self.model.hosts.items() if host not in self.failed}

    @property
    def hosts(self) -> Mapping[str, bool]:
        """Where it can go, and whether its model is loaded there. Never empty."""
        return (self.failed and self.untried) or self.model.hosts

    def wake(self) -> None:
        if self.waiter and not self.waiter.done():
            self.waiter.set_result(None)


def prefix_of(messages: Sequence[PromptMessage]) -> int | None:
    opening = ""
    for message in messages:
        opening += message.text[:PREFIX]
        if len(opening) >= PREFIX:
            return hash(opening[:PREFIX])
    return None


class FairQueue:
    """Calls go in rounds, and a chat has one call in each, however many threads or jobs it has."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self._round = 0

    def add(self, call: Call, being_served: int) -> None:
        """`being_served` counts the calls or jobs of the same chat that have left the queue."""
        own = [other.order[0] for other in self.calls if other.claim.chat == call.claim.chat]
        has = len(own) + being_served
        call.order = (max([self._round + has, *own]) + 1, has, next(_arrivals))
        bisect.insort(self.calls, call, key=lambda one: one.order)

    def take(self, call: Call) -> None:
        self._round = max(self._round, self.calls[0].order[0])
        for other in self.calls[: self.calls.index(call)]:
            other.passed += 1
        self.calls.remove(call)

    def discard(self, call: Call) -> None:
        if call in self.calls:
            self.calls.remove(call)
