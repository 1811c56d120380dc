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
    approving: str = ""  # the words last shown for approval, as "d1s5"; a proposal shown since clears it
    read: int = 0  # their version, while they are the last thing shown
    at: float = 0.0


async def focus_of(turn: Turn, records: Records) -> Focus:
    here, person = turn.conversation, turn.event.sender.key
    focus = await _stored(records, _scope(here, person))
    if here.thread and not focus.at:  # in Slack, an answer to the channel starts a thread of its own
        chat = await _stored(records, _scope(here.whole_chat, person))
        focus = replace(focus, approving=chat.approving, read=chat.read, at=chat.at)
    if turn.services.now().timestamp() - focus.at > FRESH:
        return Focus(focus.proposal, remarks=focus.remarks, entry=focus.entry, approving=focus.approving)
    return focus


async def shift_focus(turn: Turn, records: Records, **changes: Any) -> None:
    at = turn.services.now().timestamp()
    await set_focus(records, turn.conversation, turn.event.sender.key, at=at, **changes)


async def set_focus(records: Records, conversation: Conversation, person: str, **changes: Any) -> None:
    """Any question to the person is thereby closed."""
    changes = {"read": 0, **({"approving": ""} if "proposal" in changes else {}), **changes}
    scope = _scope(conversation, person)
    focus = replace(await _stored(records, scope), asked="", revising=False, taken=0)
    await _store(records, scope, replace(focus, **changes))
    if conversation.thread:
        scope = _scope(conversation.whole_chat, person)
        chat = await _stored(records, scope)
        shared = ("approving", "read", "at") if changes["read"] else ("approving", "read")
        if (focus := replace(chat, **{name: changes[name] for name in shared if name in changes})) != chat:
            await _store(records, scope, focus)


async def _store(records: Records, scope: str, focus: Focus) -> None:
    await records.preferences.set(Preference.FOCUS, scope, json.dumps(asdict(focus)))


async def _stored(records: Records, scope: str) -> Focus:
    fields = json.loads(await records.preferences.get(Preference.FOCUS, scope) or "{}")
    return Focus(**fields | {"remarks": tuple(fields.get("remarks", ()))})


def _scope(conversation: Conversation, person: str) -> str:
    return f"{conversation.key}|{person}"
