"""The commands on the way to a new document."""

from core.briefs import state, steps
from core.briefs.state import Interview, Stage
from core.briefs.views import remind, show
from core.commands.table import Command, Pace
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn


async def answer(turn: Turn, words: str) -> None:
    interview = await _waiting(turn)
    if not words:
        show(turn, interview, interview.step)
    elif interview.stage is Stage.BRIEF:
        await steps.begin(turn, words)
    elif interview.stage is Stage.QUESTIONS:
        await steps.answer(turn, interview, words)
    else:
        await steps.answer_late(turn, interview, words)


async def skip(turn: Turn, step: str) -> None:
    interview = await _waiting(turn)
    if _is_stale(step, interview):
        show(turn, interview, interview.step, Phrase("button-stale"))
    elif interview.stage is Stage.QUESTIONS:
        await steps.answer(turn, interview, "")
    else:
        show(turn, interview, interview.step)


async def change_outline(turn: Turn, words: str) -> None:
    if not words:
        async with turn.commit() as records:  # plain words are about it again from here on
            interview = await _waiting(turn, records)
            await state.save(turn, records, interview, interview.step)
            show(turn, interview, interview.step)
    elif (interview := await _waiting(turn)).stage is Stage.OUTLINE:
        await steps.change(turn, interview, words)
    else:
        remind(turn, interview)


async def approve(turn: Turn, step: str) -> None:
    async with turn.commit() as records:
        interview = await _waiting(turn, records)
        if interview.stage is not Stage.OUTLINE:
            remind(turn, interview)
        elif _is_stale(step, interview):
            show(turn, interview, interview.step, Phrase("brief-outline-stale"))
        else:
            buttons = [
                turn.button("button-brief-draft", "/draft all"),
                turn.button("button-outline", "/outline"),
            ]
            turn.say(await steps.create(turn, records, interview), Phrase("brief-next"), buttons=buttons)


async def cancel(turn: Turn, step: str) -> None:
    async with turn.commit() as records:
        if _is_stale(step, interview := await _waiting(turn, records)):
            show(turn, interview, interview.step, Phrase("button-stale"))
        else:
            await state.save(turn, records, None)
            turn.say(Phrase("brief-cancelled"))


def _is_stale(step: str, interview: Interview) -> bool:
    """A button names the step that it stands under, so it acts on no other."""
    return step.isdecimal() and step != str(interview.step)


async def _waiting(turn: Turn, records: Records | None = None) -> Interview:
    if interview := await state.load(turn, records):
        return interview
    raise Refusal("brief-none")


COMMANDS = (
    Command("doc new", steps.begin, Pace.THINKS, "[TEMPLATE|like NUMBER] [BRIEF]"),
    Command("doc answer", answer, Pace.THINKS, "ANSWERS"),
    Command("doc skip", skip, Pace.THINKS),
    Command("doc plan", change_outline, Pace.THINKS, "[CHANGE|again|template]", bare=Pace.READS),
    Command("doc approve", approve, Pace.CHANGES),
    Command("doc cancel", cancel, Pace.CHANGES),
)
