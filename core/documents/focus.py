"""What a person last looked at, which is what "it" means in their next message."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from core.events import Conversation
from core.preferences import Preference
from core.store import Records
from core.turn import Turn

FRESH = 30 * 60  # seconds for which a section stays in mind, and a question to the person stays open


@dataclass(frozen=True)
class Focus:
    proposal: int | None = None  # the last one shown to them
    document: int | None = None
    section: int | None = None
    remarks: tuple[int, ...] = ()  # the last review's, in the order shown
    asked: str = ""  # a request that waits for its section to be named
    revising: bool = False  # the next words are an instruction for `proposal`
    taken: int = 0  # the inbox number of those words, once they have come
    entry: int = 0  # the inbox number of the request that `proposal` answered
    at: float = 0.0


async def focus_of(turn: Turn, records: Records) -> Focus:
    focus = await _stored(records, _scope(turn.conversation, turn.event.sender.key))
    if turn.services.now().timestamp() - focus.at > FRESH:
        return Focus(focus.proposal, remarks=focus.remarks, entry=focus.entry)
    return focus


async def shift_focus(turn: Turn, records: Records, **changes: Any) -> None:
    at = turn.services.now().timestamp()
    await set_focus(records, turn.conversation, turn.event.sender.key, at=at, **changes)


async def set_focus(records: Records, conversation: Conversation, person: str, **changes: Any) -> None:
    """Any question to the person is thereby closed."""
    scope = _scope(conversation, person)
    focus = replace(replace(await _stored(records, scope), asked="", revising=False, taken=0), **changes)
    await records.preferences.set(Preference.FOCUS, scope, json.dumps(asdict(focus)))


async def _stored(records: Records, scope: str) -> Focus:
    fields = json.loads(await records.preferences.get(Preference.FOCUS, scope) or "{}")
    return Focus(**fields | {"remarks": tuple(fields.get("remarks", ()))})


def _scope(conversation: Conversation, person: str) -> str:
    return f"{conversation.key}|{person}"
