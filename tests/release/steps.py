"""What a person does with an upgraded data folder, and must then see. Each archive has its own steps."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from datetime import timedelta
from urllib.parse import parse_qsl

from tests import meetings
from tests.standins.messenger import Message
from tests.web_page import Visitor


@dataclass
class Step:
    """`sees` and `misses` are people's own words, labels and figures, never the product's wording."""

    chat: str
    does: str  # a key of `_ACTIONS`
    words: str = ""
    sees: list[str] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)
    once: bool = False  # each of `sees` is in one message only
    files: list[str] | None = None  # the digests of those that it gets; the generator fills an empty list


async def take(office, step, *, recording=False):
    told, files = await _ACTIONS[step.does](office, step)
    whole = "\n".join(told)
    shown = f"{step.chat} {step.does} {step.words!r}, and gets:\n{whole}\n"
    for fact in step.sees:
        times = sum(fact in _without_digit_groups(one) for one in told)
        assert times == 1 or (times and not step.once), f"{shown}It has {fact!r} {times} times."
    for fact in step.misses:
        assert fact not in whole, f"{shown}It has {fact!r}."
    if step.files is not None:
        digests = [hashlib.sha256(one).hexdigest() for one in files]
        if recording and not step.files:
            step.files = digests
        assert digests and digests == step.files, f"{shown}The files differ: {[one[:2000] for one in files]}"


def _without_digit_groups(text):
    return re.sub(r"(?<=\d)[,\u00a0\u202f](?=\d{3}\b)", "", text)


def _read(messages):
    told = [
        " ".join([one.text, *(data for _, data in one.actions), (one.content or b"").decode(errors="ignore")])
        for one in messages
    ]
    return told, [one.content for one in messages if one.content is not None]


async def _got(office, step):
    """All since the start."""
    await office.idle()
    return _read(office.chat(step.chat).messages)


async def _after(office, chat, action):
    before = len(chat.messages)
    await action
    await office.idle()
    return _read(chat.messages[before:])


async def _says(office, step):
    chat = office.chat(step.chat)
    return await _after(office, chat, chat.say(step.words))


async def _presses(office, step):
    """A button that the release put there."""
    chat = office.chat(step.chat)
    chat.room.show(Message(str(office.telegram.next_id()), actions=[("old", step.words)]))
    return await _after(office, chat, chat.press("old"))


async def _waits(office, step):
    """So many hours, with the scheduler."""
    chat = office.chat(step.chat)
    before = len(chat.messages)
    office.now += timedelta(hours=float(step.words))
    async with office.scheduler():
        await chat.room.changes.until(
            lambda: all(any(fact in one.text for one in chat.messages[before:]) for fact in step.sees), 30
        )
        await office.idle()
    return _read(chat.messages[before:])


async def _asks_the_model(office, step):
    """What is seen is the prompt."""
    await _says(office, step)
    return [one["content"] for one in office.model.calls[-1]["messages"]], []


async def _visits(office, step):
    """`chat` is a session's token."""
    visitor, (name, _, query) = _visitor(office), step.words.partition("?")
    visitor.token = step.chat
    found = await visitor.get(name, **dict(parse_qsl(query)))
    return ([], [found]) if isinstance(found, bytes) else ([json.dumps(found, ensure_ascii=False)], [])


async def _signs_in(office, step):
    """`chat` is a link's secret."""
    visitor = await _visitor(office, step.chat).sign_in()
    return await _visits(office, Step(visitor.token, "visits", step.words))


async def _captions(office, step):
    """`chat` is a pairing string's secret."""
    pairing = f"http://127.0.0.1:{office.page_port}/captions#{step.chat}"
    return [str(await meetings.post(pairing, meetings.caption(1, step.words)))], []


def _visitor(office, link=""):
    return Visitor(f"http://127.0.0.1:{office.page_port}/#{link}")


_ACTIONS = {
    "got": _got,
    "says": _says,
    "presses": _presses,
    "waits": _waits,
    "prompts": _asks_the_model,
    "visits": _visits,
    "signs in": _signs_in,
    "captions": _captions,
}
