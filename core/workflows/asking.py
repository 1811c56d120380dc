"""The steps that call a model. A text too long for one call is read in parts, and never cut."""

import asyncio
from functools import partial

from core.access.records import Standing
from core.drafting.parts import in_parts, room_for_text
from core.interruption import Interrupted
from core.model.port import PromptMessage, PromptTooLong, Request
from core.model.prompts import Prompts
from core.model.window import Window
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.workflows.placeholders import INPUT, named_in
from core.workflows.steps import Run, StepKind, Takes

prompts = Prompts("core.workflows")

MOST_CALLS = 30  # in one run, which the chat's later requests wait for
SHORTEST_PART = 100  # tokens
TEMPERATURE = 0.3
_DEFAULT = "default"


async def _ask(run: Run, template: str, *, rewrites: bool = False) -> str:
    """The longest value is the one that is cut into parts. Every call has all the others."""
    turn = run.turn
    window = run.window = await turn.window()
    if not run.fill(template):
        raise Refusal("step-ask-nothing")
    name = max(named_in(template), key=lambda one: len(run.values[one]), default=INPUT)
    cut = partial(_parts, run, template, name, window, rewrites)
    parts, answers, is_cut_off = await asyncio.to_thread(cut, run.values[name]), list[str](), False
    while left := parts[len(answers) :]:
        if turn.model_calls + len(left) > MOST_CALLS:
            raise Refusal("step-too-many-parts", count=len(parts), limit=MOST_CALLS)
        doing = Phrase("step-part", part=len(answers) + 1, count=len(parts)) if parts[1:] else run.doing
        try:
            answer = await turn.ask(partial(_request, run.fill(template, **{name: left[0]})), doing=doing)
        except PromptTooLong:
            finer = await asyncio.to_thread(cut, "".join(left))  # the window has learnt from the refusal
            if len(finer[0]) >= len(left[0]):
                raise
            parts[len(answers) :] = finer
        except Interrupted:
            if not run.is_last or not (answers or turn.written.strip()):
                raise
            run.notes.append(Phrase("answer-stopped"))
            return "\n\n".join([*answers, turn.written]).strip()
        else:
            answers.append(answer.text.strip())
            is_cut_off |= answer.cut_off
    run.notes += [Phrase("step-in-parts", count=len(parts))] if parts[1:] else []
    run.notes += [Phrase("answer-cut-off" if run.is_last else "step-cut-off")] if is_cut_off else []
    return "\n\n".join(answers)


def _parts(run: Run, template: str, name: str, window: Window, rewrites: bool, text: str) -> list[str]:
    uses = named_in(template).count(name)
    frame = window.count_prompt(_messages(run.fill(template, **{name: "…"})))
    room = window.size * (5 if rewrites else 6) // 8 - frame  # the rest is for the answer
    if uses * window.count(text) > room and (not uses or room // uses < SHORTEST_PART):
        raise Refusal("step-prompt-too-long")
    if not uses:
        return [text]
    return in_parts(text, window, min(room // uses, room_for_text(window) if rewrites else room))


def _messages(prompt: str) -> list[PromptMessage]:
    return [PromptMessage("system", prompts("system")), PromptMessage("user", prompt)]


def _request(prompt: str, window: Window) -> Request:
    messages = _messages(prompt)
    spare = max(window.size - window.count_prompt(messages), window.answer_room)
    return Request(messages, max_tokens=min(spare, window.size * 5 // 8), temperature=TEMPERATURE)


async def _choose(run: Run, name: str) -> None:
    if name.lower() == _DEFAULT:
        await run.turn.recognise()
    else:
        run.turn.model = name


async def _check(turn: Turn, name: str) -> None:
    if name.lower() != _DEFAULT:
        await turn.services.caller.models.check(name)


STEPS = (
    StepKind(("ask", "спросить"), _ask, Phrase("step-ask"), default=""),
    StepKind(("rewrite", "переписать"), partial(_ask, rewrites=True), Phrase("step-rewrite")),
    StepKind(
        ("model", "модель"),
        _choose,
        Phrase("step-model"),
        Takes.WORD,
        answers=False,
        least=Standing.OWNER,  # it may be in the cloud, or a download
        check=_check,
    ),
)
