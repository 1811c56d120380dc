"""What a person is shown on the way to a new document."""

from core.briefs.state import Interview, Stage
from core.documents.views import with_overflow
from core.replies import Button
from core.richtext import RichText, Style
from core.style.files import KINDS, shipped
from core.style.house import HouseStyle
from core.texts import Phrase
from core.turn import Turn


def show(turn: Turn, interview: Interview, step: int, *notes: Phrase) -> None:
    cancel = turn.button("button-brief-cancel", f"/doc cancel {step}")
    if interview.stage is Stage.BRIEF:
        names = [shipped(kind, turn.language).name for kind in KINDS]
        templates = [Button(name, f"/doc new {name.lower()}") for name in names]
        turn.say(*notes, Phrase("brief-ask"), buttons=[*templates, cancel])
    elif interview.stage is Stage.QUESTIONS:
        lines = [RichText.of(f"{n}. {one.ask}") for n, one in enumerate(interview.questions, 1)]
        turn.say(
            *notes,
            Phrase("brief-questions", title=interview.outline.title or interview.name),
            turn.lines(lines),
            Phrase("brief-answer-how"),
            buttons=[turn.button("button-brief-skip", f"/doc skip {step}"), cancel],
        )
    else:
        text, file = with_overflow(_outline_lines(interview), "\n", "outline.md", turn.language)
        turn.say(
            *notes,
            Phrase("brief-outline", title=interview.outline.title, count=len(interview.outline.headings)),
            text,
            *([Phrase("brief-unknown", topics="; ".join(interview.unknown))] if interview.unknown else []),
            how_to_change(interview),
            buttons=[turn.button("button-brief-approve", f"/doc approve {step}"), cancel],
            file=file,
        )


def how_to_change(interview: Interview) -> Phrase:
    """Its examples name sections that the outline has."""
    last = len(interview.outline.headings)
    return Phrase("brief-outline-how", last=str(last), earlier=str(max(last - 1, 1)))


def remind(turn: Turn, interview: Interview) -> None:
    """For a request that comes too early: says what has to come first."""
    show(turn, interview, interview.step, Phrase("brief-not-yet", stage=interview.stage.value))


def _outline_lines(interview: Interview) -> list[RichText]:
    """In a form that can be copied, edited and sent back."""
    return [
        RichText.of(f"{label} {title}" + (f" — {heading.point}" if heading.point else ""))
        if heading
        else RichText.of(f"{label} {title}", Style.BOLD)
        for label, title, heading in interview.outline.labelled(interview.style or HouseStyle())
    ]
