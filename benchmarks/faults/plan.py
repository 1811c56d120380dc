"""What people will send, and how the model will take it. The seed settles all of this."""

import random
import re
from dataclasses import dataclass
from enum import StrEnum
from itertools import cycle

FEWEST = 40
LONG_WORDS = 900  # about 8,000 characters: two or three parts on either platform


class Kind(StrEnum):
    IMPORT = "import"
    TALK = "talk"
    SET = "set"
    DRAFT = "draft"
    SAVE = "save"  # a bare /save, sent without waiting for the proposal
    SAVE_NAMED = "save by label"  # a slash command on Slack
    PRESS = "press"
    FAILS = "always fails"
    KILLS = "kills the process"


EDITS = (Kind.SET, Kind.DRAFT)
POISONS = (Kind.FAILS, Kind.KILLS)


class Trouble(StrEnum):
    SLOW = "model slow"
    STALLS = "model stalls mid-stream"
    DIES = "model dies mid-stream"
    ERROR = "model 500"
    OUTAGE = "model down until the request is kept"


@dataclass(frozen=True)
class Place:
    platform: str
    user: int
    group: int | None = None
    thread: int | None = None

    def __str__(self):
        where = f"group {self.group}" if self.group else f"private {self.user}"
        return f"{self.platform} {where}" + (f" thread {self.thread}" if self.thread else "")


@dataclass(frozen=True)
class Request:
    number: int
    place: Place
    kind: Kind
    words: int = 0  # in the answer to talk
    trouble: Trouble | None = None
    edit: int = 0  # the request whose proposal this one saves
    then_waits: bool = True  # for every answer so far, before the next is sent

    @property
    def mark(self):
        """Stands in the message, and in the wording that it proposes."""
        return f"q{self.number}"

    @property
    def answer(self):
        return [f"a{self.number}w{index}" for index in range(self.words)]

    @property
    def stands_apart(self):
        """A mention in a Slack channel begins a thread, which is a conversation of its own."""
        place = self.place
        return bool(self.words and place.platform == "slack" and place.group and not place.thread)


def newest_mark(text):
    """A redraft shows the last wording's mark too, which is always lower."""
    return max(map(int, re.findall(r"q(\d+)", text)), default=0)


def document(place):
    """Unlike those of the chat's other threads, or it would be taken for a returned copy of one."""
    goods = " ".join(f"crate{place.user}x{number}" for number in range(30))
    return f"# Terms {place.user}\n\n## 1. Goods\n\n{goods}\n\n## 2. Fee\n\nNo fee is due.\n".encode()


def wording(request):
    return f"The fee is paid under schedule {request.mark}."


def deck(chance, cards):
    """Shuffled again and again, so that a short run meets every card too."""
    cards = list(cards)
    while True:
        chance.shuffle(cards)
        yield from cards


def make_plan(messages, seed):
    chance, requests = random.Random(f"plan {seed}"), []
    places = [
        Place(platform, 10 * group + person, *where)
        for group in range(1, min(1 + messages // 500, 4) + 1)
        for platform in ("telegram", "slack")
        for person, where in enumerate([(), (group,), (group, 345), (group, 346)])
    ]
    acts = deck(chance, ["talk"] * 5 + ["long", "set", "press", "twice", "named"])
    troubles = deck(chance, [*Trouble, Trouble.SLOW, Trouble.SLOW] + [None] * min(messages // 5, 43))

    def add(place, kind, **more):
        requests.append(Request(len(requests) + 1, place, kind, **more))
        return len(requests)

    def act(place, name):
        if name in ("talk", "long"):
            for left in reversed(range(min(chance.randint(1, 4), messages - len(requests)))):
                words = LONG_WORDS if name == "long" else chance.randint(4, 40)
                add(place, Kind.TALK, words=words, trouble=next(troubles), then_waits=not left)
                name = "talk"
        elif name == "set":
            add(place, Kind.SAVE, edit=add(place, Kind.SET, then_waits=False))
        else:
            edit = add(place, Kind.DRAFT, trouble=next(troubles))
            if name == "twice":
                add(place, Kind.PRESS, edit=edit, then_waits=False)
            add(place, Kind.SAVE_NAMED if name == "named" else Kind.PRESS, edit=edit)

    for place in places:
        add(place, Kind.IMPORT)
    victims = chance.sample([place for place in places if place.thread or not place.group], 2)
    poisons = list(zip(victims, POISONS, (0.3, 0.5), strict=True))
    for place in cycle(places):
        if poisons and len(requests) >= poisons[0][2] * messages:
            victim, kind, _ = poisons.pop(0)
            add(victim, kind, words=5, then_waits=False)
            add(victim, Kind.TALK, words=5)
        if len(requests) >= messages:
            break
        act(place, next(acts) if len(requests) + 3 <= messages else "talk")
    return requests
