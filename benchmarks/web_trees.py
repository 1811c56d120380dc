"""Large conversations of several shapes, for the web page."""

import random

from core.conversation.records import Message
from core.events import Conversation
from tests.standins.telegram_chat import BOT

WORDS = "the supplier must give written notice of any delay within ten days, and the customer may then cancel"


def _parent(shape: str, ids: list[int], chance: random.Random) -> int:
    """The answer that the next question follows."""
    if shape == "bushy":
        return chance.choice(ids)
    if shape == "fan":
        return ids[0]
    if shape == "comb":  # every other exchange is abandoned
        return ids[-1] if len(ids) % 2 else ids[-2]
    return ids[-1]


SHAPES = ("deep", "comb", "bushy", "fan")


async def grow(services, shape: str, size: int) -> None:
    """Adds a tree to the first user's private chat in the Telegram stand-in, which goes on from it."""
    conversation, answers, chance = Conversation("telegram", str(BOT["id"]), "1"), [], random.Random(1)
    async with services.store.writing() as records:
        for number in range(1, size, 2):
            said = [
                Message("user", f"Question {number} ({shape}): what if {WORDS}?", "telegram:1"),
                Message("assistant", f"Answer {number + 1}: **{WORDS}**. {f'And {WORDS}. ' * 3}", "standin"),
            ]
            below = _parent(shape, answers, chance) if answers else 0
            head = await records.messages.append(
                conversation, said, services.now(), wants_summary=False, below=below
            )
            answers.append(head)
