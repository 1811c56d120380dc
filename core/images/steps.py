"""The steps of a stored command that look at pictures and make them."""

from core.conversation.records import Message
from core.images.choosing import chosen_pictures
from core.images.painting import painted
from core.images.seeing import see
from core.interruption import Interrupted
from core.texts import Phrase
from core.workflows.steps import Run, StepKind


async def _look(run: Run, template: str) -> str:
    turn = run.turn
    chosen = await chosen_pictures(turn, run.album)
    words = run.fill(template) or Phrase("picture-question", count=len(chosen.pictures)).plain(turn.language)
    sight = await see(turn, chosen.pictures, Message("user", words, turn.event.sender.key))
    if sight.is_stopped and not run.is_last:
        raise Interrupted
    run.window, run.seen = sight.window, ", ".join(chosen.names)
    run.notes += [*chosen.notes, *sight.notes]
    return sight.text


async def _image(run: Run, template: str) -> str:
    album, notes = await painted(run.turn, prompt := run.fill(template))
    run.album += album
    run.notes += notes
    return prompt


STEPS = (
    StepKind(("look", "посмотреть"), _look, Phrase("step-look"), default="", reads_files=True),
    StepKind(("image", "нарисовать"), _image, Phrase("step-image"), default=""),
)
