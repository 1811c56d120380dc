"""The graph that every event runs through, on its conversation's checkpointed thread."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypedDict

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from core.access.commands import make_owner, meet_stranger
from core.access.records import Standing
from core.commands.running import run_line
from core.commands.table import is_talk
from core.conversation.limits import hold_back, is_unwanted, refuse_unfit
from core.conversation.talk import talk
from core.documents.importing import receive_upload
from core.drafting.coordinator.routing import coordinate
from core.events import Medium
from core.images.looking import look, needs_no_picture
from core.interruption import Interrupted
from core.meetings import plain as meetings
from core.memory import plain as memory
from core.model.port import ModelDown, ModelFailure
from core.organizer import plain as organizer
from core.preferences import EVERYONE
from core.texts import Phrase, Refusal
from core.turn import RETRY_PAUSES, Turn
from core.voice.hearing import hear, is_to_be_heard
from core.workflows.following import load_commands

AUTOMATIC_RETRIES = len(RETRY_PAUSES)

Step = Callable[[Turn], Awaitable[None]]


class State(TypedDict):
    """Pointers only: the tables hold the truth."""

    entry: int
    route: str


async def run_command(turn: Turn) -> None:
    services, text = turn.services, turn.event.text
    if not text.strip():
        raise Refusal("text-only")
    if not services.peers.alone and not services.commands.called(turn.event):  # word of it may be on its way
        await load_commands(services, turn.conversation.whole_chat.key, EVERYONE)
    await run_line(turn, text)


async def read_words(turn: Turn) -> None:
    """The first reader that understands them acts on them, or else they are ordinary talk."""
    readers = (meetings.understand, organizer.understand, memory.understand, coordinate)
    for understand in () if turn.event.forwarded else readers:
        if await understand(turn):
            return
    await talk(turn)


async def read_picture(turn: Turn) -> None:
    """A caption such as "remind me tomorrow to pay this" is still a reminder."""
    words = turn.event.text.strip()
    if not turn.event.attachments and needs_no_picture(words):
        await read_words(turn)
    elif not (words and await organizer.understand(turn)):
        await look(turn, words)


async def read_speech(turn: Turn) -> None:
    await hear(turn)
    await turn.recognise()  # where the platform names no language, the words do
    await _STEPS[_route_admitted(turn)](turn)


_STEPS: dict[str, Step] = {
    "unwanted": Turn.end,
    "limited": hold_back,
    "owner": make_owner,
    "stranger": meet_stranger,
    "upload": receive_upload,
    "picture": read_picture,
    "speech": read_speech,
    "command": run_command,
    "talk": read_words,
}


class ConversationGraph:
    def __init__(self, checkpoints: BaseCheckpointSaver[Any]) -> None:
        graph = StateGraph(State, context_schema=Turn)
        # Each node that a run passes costs a tenth of a turn, so it passes only one.
        graph.add_conditional_edges(START, _admit, list(_STEPS))
        for name in _STEPS:
            graph.add_node(name, _node(name))
        self._graph = graph.compile(checkpointer=checkpoints)

    async def handle(self, turn: Turn) -> None:
        # One checkpoint a run is enough: after a crash the inbox, not the checkpoint, repeats the event.
        await self._graph.ainvoke(
            State(entry=turn.entry.number, route=""),
            {"configurable": {"thread_id": turn.conversation.key}},
            context=turn,
            durability="exit",
        )


async def _admit(state: State, runtime: Runtime[Turn]) -> str:
    await runtime.context.recognise()
    return _route(runtime.context)


def _route(turn: Turn) -> str:
    event = turn.event
    if is_unwanted(turn):
        return "unwanted"
    if turn.entry.over_limit:
        return "limited"
    if turn.services.access.is_owner_code(event.text):
        return "owner"
    if turn.standing is Standing.STRANGER:
        return "stranger"
    return _route_admitted(turn)


def _route_admitted(turn: Turn) -> str:
    event = turn.event
    if not (event.attachments or event.quoted_media):
        return "talk" if is_talk(event) else "command"
    if turn.services.commands.called(event):
        return "command"
    if not all(one.medium for one in event.attachments):
        return "upload"
    if not is_talk(replace(event, attachments=())) and (event.text.strip() or not event.attachments):
        return "command"  # an unknown one, or a sticker
    if is_to_be_heard(turn):
        return "speech"
    return "picture" if event.attachments or event.quoted(Medium.PICTURE) else "talk"


def _node(name: str) -> Callable[..., Awaitable[State]]:
    async def node(state: State, runtime: Runtime[Turn]) -> State:
        await _act(name, runtime.context)
        return State(entry=state["entry"], route=name)

    return node


async def _act(name: str, turn: Turn) -> None:
    try:
        if name in ("command", "talk", "picture", "speech"):
            await refuse_unfit(turn)
        await _STEPS[name](turn)
    except ModelFailure as failure:
        automatic = isinstance(failure, ModelDown) and turn.entry.retries < AUTOMATIC_RETRIES
        told_before = automatic and turn.entry.retries > 0 and not turn.entry.preview
        lasts = failure.lasts if isinstance(failure, ModelDown) else None
        await turn.keep(None if told_before else failure.phrase, automatic=automatic, lasts=lasts)
    except Refusal as refusal:
        turn.unsay()
        turn.say(refusal.phrase, buttons=[turn.button(*offer) for offer in refusal.offers])
    except Interrupted:
        if turn.entry.preview:
            turn.say(Phrase("work-stopped"))
    await turn.end()
