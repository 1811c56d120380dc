"""Runs a stored command as a turn, and makes the exchange part of the conversation."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from core.access.records import Standing
from core.conversation.records import Message
from core.conversation.summary import wants_summary
from core.conversation.talk import talk
from core.documents.views import LONGEST_REPLY
from core.drafting.prompt import LANGUAGE_NAMES
from core.markdown import read_markdown
from core.model.port import ModelFailure
from core.preferences import EVERYONE
from core.replies import File
from core.richtext import RichText
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.workflows import examples
from core.workflows.definition import Definition, read_definition
from core.workflows.placeholders import INPUT, LANGUAGE, QUOTE, RESULT, named_in
from core.workflows.steps import Run, Step, at_step

LONGEST_IN_CHAT = 2 * LONGEST_REPLY  # characters; a longer result comes as a file


class State(TypedDict):
    done: int


@dataclass(frozen=True)
class Stored:
    """A command's `run`. It reads the definition each time, so no process can run an outdated one."""

    name: str

    async def __call__(self, turn: Turn, typed: str) -> None:
        async with turn.services.store.reading() as records:
            stored = await records.commands.get(self.name, turn.conversation.whole_chat.key, EVERYONE)
        if not (source := stored.definition if stored else examples.source(self.name, turn.language)):
            raise Refusal("command-unknown")
        definition = read_definition(source, stored.standing if stored else Standing.MEMBER)
        quote = turn.event.quote.strip()
        run = Run(turn, {INPUT: typed or quote, QUOTE: quote, LANGUAGE: LANGUAGE_NAMES[turn.language]})
        self._refuse_unfit(run, definition)
        if definition.steps:
            await _carry_out(run, definition.steps, names_steps=stored is not None)
            await self._answer(run)
        else:
            await _say(run, definition.prompt)

    def _refuse_unfit(self, run: Run, definition: Definition) -> None:
        if run.turn.event.attachments and not any(step.kind.reads_files for step in definition.steps):
            raise Refusal("stored-no-files", name=self.name)
        if not run.values[INPUT] and definition.needs(INPUT):
            raise Refusal("stored-needs-input", name=self.name)
        if not run.values[QUOTE] and definition.needs(QUOTE):
            raise Refusal("stored-needs-quote", name=self.name)

    async def _answer(self, run: Run) -> None:
        turn, text, file = run.turn, run.values.get(RESULT, ""), None
        title = RichText.join(" · ", (turn.text(Phrase("section-heading", name=one)) for one in run.sources))
        shown, notes = text, list({repr(note): note for note in run.notes}.values())
        if len(text) > LONGEST_IN_CHAT:
            shown, file = (
                text[: LONGEST_REPLY // 2].rsplit("\n", 1)[0],
                File(f"{self.name}.md", text.encode()),
            )
            notes.append(Phrase("stored-in-file"))
        body = read_markdown(shown) or RichText.of(shown)
        async with turn.commit(own_rows=True) as records:
            await _remember(run, records, f"{title.plain}\n\n{text}".strip())
            turn.say(title, body or Phrase("stored-done"), *notes, file=file)


async def _say(run: Run, prompt: str) -> None:
    """As if the person had typed it, but past the Coordinator, so that it is never taken for a command."""
    entry, event = run.turn.entry, run.turn.event
    has_quote = QUOTE in named_in(prompt) or run.values[INPUT] == run.values[QUOTE]
    entry.event = replace(event, text=run.fill(prompt), quote="" if has_quote else event.quote)
    try:
        await talk(run.turn)
    finally:
        entry.event = event  # a request that is kept must stay the command


async def _carry_out(run: Run, steps: Sequence[Step], *, names_steps: bool) -> None:
    def node(step: Step) -> Callable[..., Awaitable[State]]:
        async def act(state: State, runtime: Runtime[Run]) -> State:
            run = runtime.context
            run.is_last = step is steps[-1]
            run.doing = None if run.is_last else Phrase("step-doing", number=step.number, count=len(steps))
            try:
                result = await step.kind.run(run, step.argument)
            except Refusal as refusal:
                if isinstance(refusal, ModelFailure) or not names_steps:
                    raise
                raise at_step(step.number, step.word, refusal) from refusal
            if result is not None:
                run.values[RESULT] = result
            return State(done=step.number)

        return act

    graph = StateGraph(State, context_schema=Run)
    names = [f"{step.number}-{step.kind.name}" for step in steps]
    for name, step in zip(names, steps, strict=True):
        graph.add_node(name, node(step))
    for before, after in pairwise([START, *names, END]):
        graph.add_edge(before, after)
    # No checkpoints: they would hold people's text, and the inbox repeats an unfinished turn anyway.
    await graph.compile(checkpointer=False).ainvoke(State(done=0), context=run)


async def _remember(run: Run, records: Records, result: str) -> None:
    """The command and its result, so that a follow-up can refer to them. The steps between are left out."""
    if not (run.window and result):
        return
    event, here, tree = run.turn.event, run.turn.conversation, records.messages
    if event.edited and (original := await tree.written(here, event.message_id)):
        await tree.fork_before(here, original.id)
    elif event.below is not None:
        await (tree.go_on_from(here, event.below) if event.below else tree.start_afresh(here))
    name = "" if event.private else event.sender.name
    said = [
        Message("user", event.text, event.sender.key, name, event.message_id),
        Message("assistant", result, run.window.model),
    ]
    wanted = wants_summary(run.window, [*(await tree.history(here)).messages, *said])
    await tree.append(here, said, run.turn.services.now(), wants_summary=wanted)
