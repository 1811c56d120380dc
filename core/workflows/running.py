"""Runs a stored command as a turn, and makes the exchange part of the conversation."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from core.access.records import Standing
from core.commands.table import is_talk
from core.conversation.exchange import Exchange, question_from, retry_button
from core.conversation.placing import Place, place_of
from core.conversation.records import Message, own_words, quote_in, under_quote, with_pictures
from core.conversation.talk import talk
from core.documents.views import LONGEST_REPLY
from core.events import Medium
from core.markdown import read_markdown
from core.model.port import ModelFailure
from core.model.prompts import LANGUAGE_NAMES
from core.preferences import EVERYONE
from core.replies import File
from core.richtext import RichText
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.workflows import examples
from core.workflows.definition import Definition, read_definition
from core.workflows.placeholders import INPUT, LANGUAGE, QUOTE, RESULT, named_in
from core.workflows.steps import Run, Step, at_step

LONGEST_IN_CHAT = 2 * LONGEST_REPLY  # characters; a longer result comes as a file
_NO_COMMAND = " /"  # how a prompt that opens with a slash is stored, to tell it from a command that was typed


class State(TypedDict):
    done: int


@dataclass(frozen=True)
class Stored:
    """A command's `run`. It reads the definition each time, so no process can run an outdated one."""

    name: str

    async def __call__(self, turn: Turn, typed: str) -> None:
        event = turn.event
        run, definition = await self.prepared(turn, typed, event.quote.strip())
        if not definition.steps:
            await _say(run, definition.prompt)
            return
        async with turn.services.store.reading() as records:
            place = await place_of(turn, records.messages)
        question = question_from(event, under_quote(run.values[QUOTE], event.text.strip()))
        await self.answer(run, definition.steps, question, place)

    async def prepared(self, turn: Turn, typed: str, quote: str) -> tuple[Run, Definition]:
        async with turn.services.store.reading() as records:
            stored = await records.commands.get(self.name, turn.conversation.whole_chat.key, EVERYONE)
        if not (source := stored.definition if stored else examples.source(self.name, turn.language)):
            raise Refusal("command-unknown")
        definition = read_definition(source, stored.standing if stored else Standing.MEMBER)
        values = {INPUT: typed or quote, QUOTE: quote, LANGUAGE: LANGUAGE_NAMES[turn.language]}
        run = Run(turn, values, names_steps=stored is not None)
        self._refuse_unfit(run, definition)
        return run, definition

    async def answer(self, run: Run, steps: Sequence[Step], question: Message, place: Place) -> None:
        """A model's result joins the conversation, for follow-ups. The steps before it are left out."""
        await _carry_out(run, steps)
        turn, text, file, last = run.turn, run.values.get(RESULT, ""), None, None
        title = RichText.join(" · ", (turn.text(Phrase("section-heading", name=one)) for one in run.sources))
        shown, notes = text, list({repr(note): note for note in run.notes}.values())
        if len(text) > LONGEST_IN_CHAT:
            shown = text[: LONGEST_REPLY // 2].rsplit("\n", 1)[0]
            file = File(f"{self.name}.md", text.encode())
            notes.append(Phrase("stored-in-file"))
        body = read_markdown(shown) or RichText.of(shown) or Phrase("stored-done")
        if run.seen:
            question = replace(question, text=with_pictures(question.text, run.seen))
        can_repeat = not (run.seen or turn.event.attachments or turn.event.quoted(Medium.SOUND))
        answer = f"{title.plain}\n\n{text}".strip()
        exchange = Exchange(place, run.window, question, answer) if run.window and text else None
        async with turn.commit(own_rows=True) as records:
            if exchange:
                last = await exchange.store(turn, records)
                notes += [place.note] if place.note else []
            buttons = retry_button(turn, last if can_repeat else None)
            turn.say(title, body, *notes, buttons=buttons, file=file, album=run.album)

    def _refuse_unfit(self, run: Run, definition: Definition) -> None:
        if run.turn.event.attachments and not any(step.kind.reads_files for step in definition.steps):
            raise Refusal("stored-no-files", name=self.name)
        if not run.values[INPUT] and definition.needs(INPUT):
            raise Refusal("stored-needs-input", name=self.name)
        if not run.values[QUOTE] and definition.needs(QUOTE):
            raise Refusal("stored-needs-quote", name=self.name)


async def run_again(turn: Turn, question: Message, place: Place) -> bool:
    """For `/retry`. False if the question was talk; a command's words alone would tell the model nothing."""
    if (words := own_words(question.text)).startswith(_NO_COMMAND):
        return False
    if not (found := turn.services.commands.here(turn.conversation).match(words)):
        if is_talk(replace(turn.event, text=words, attachments=())):
            return False
    elif isinstance(stored := found[0].run, Stored):
        run, definition = await stored.prepared(turn, found[1], quote_in(question.text))
        if definition.steps:
            await stored.answer(run, definition.steps, question, place)
            return True
    elif found[0].name.startswith("delegate"):
        raise Refusal("retry-report")
    raise Refusal("stored-changed")


async def _say(run: Run, prompt: str) -> None:
    """As if the person had typed it, but past the Coordinator, so that it is never taken for a command."""
    event = run.turn.event
    has_quote = QUOTE in named_in(prompt) or run.values[INPUT] == run.values[QUOTE]
    text = re.sub(r"\A/", _NO_COMMAND, run.fill(prompt))
    await talk(run.turn, replace(event, text=text, quote="" if has_quote else event.quote))


async def _carry_out(run: Run, steps: Sequence[Step]) -> None:
    def node(step: Step) -> Callable[..., Awaitable[State]]:
        async def act(state: State, runtime: Runtime[Run]) -> State:
            run = runtime.context
            run.is_last = step is steps[-1]
            run.doing = None if run.is_last else Phrase("step-doing", number=step.number, count=len(steps))
            try:
                result = await step.kind.run(run, step.argument)
            except Refusal as refusal:
                if isinstance(refusal, ModelFailure) or not run.names_steps:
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
