"""A sub-agent's report. Only its prose is the model's: what was read and done is written from the journal."""

import json
from collections.abc import Sequence

from core.delegation.cards import fate_of, visible
from core.delegation.journal import MORE, Concern, Ending, Fate, Step
from core.delegation.links import known_to, only_known
from core.delegation.records import Action, Mission
from core.markdown import read_markdown
from core.richtext import RichText, excerpt
from core.texts import Phrase

MOST_QUOTED = 4  # results, where there is no prose


def report(mission: Mission, actions: Sequence[Action], language: str) -> RichText:
    journal, order = mission.journal, mission.order
    changes = [step.fate for step in journal.steps if step.concern is Concern.WRITES]
    title = Phrase(
        "delegate-report" if journal.is_over else "delegate-report-so-far",
        label=mission.label,
        role=order.role_name,
        task=excerpt(order.task, 200),
    )
    # First, where no prose can push it out of sight.
    unsure = sum(fate in (Fate.UNKNOWN, Fate.STARTED, Fate.FAILED) for fate in changes)
    head = [title, Phrase("delegate-changes", done=changes.count(Fate.DONE), unsure=unsure)]
    if journal.ending not in (None, Ending.FINISHED):
        head.append(Phrase("delegate-ending", ending=str(journal.ending), cause=journal.failure))
    if journal.report and not order.material and all(step.fate is not Fate.DONE for step in journal.steps):
        head.append(Phrase("delegate-unsourced"))
    read = [step for step in journal.steps if step.tool != MORE and step.concern is not Concern.WRITES]
    sources = [
        Phrase("delegate-source", call=_call(step), fate=step.fate.value, cause=excerpt(step.result, 150))
        for step in read
        if step.fate in (Fate.DONE, Fate.FAILED, Fate.INVALID)
    ]

    def lines(phrases: Sequence[Phrase]) -> RichText:
        return RichText.join("\n", (one.rich(language) for one in phrases))

    acts = [Phrase("delegate-action", line=action_line(mission, action)) for action in actions]
    parts = (
        lines(head),
        read_markdown(journal.report) if journal.report else lines(_quoted(read) if journal.is_over else []),
        lines([Phrase("delegate-sources"), *sources] if sources else [Phrase("delegate-no-sources")]),
        lines([Phrase("delegate-actions"), *acts] if acts else []),
    )
    return only_known(RichText.join("\n\n", parts), known_to(mission))


def action_line(mission: Mission, action: Action) -> Phrase:
    step = _step_of(mission, action)
    line = Phrase("action-line", label=action.label, call=_call(step), fate=fate_of(step.fate))
    if step.fate is Fate.FAILED:
        line = Phrase("action-line-cause", line=line, cause=excerpt(step.result, 150).rstrip("."))
    return Phrase("action-line-decider", line=line, name=action.decider_name) if action.decider else line


def outcome(mission: Mission, action: Action, language: str) -> RichText:
    """What a tool returns is written for the model, and perhaps by strangers, so it is shown as a quote."""
    step = _step_of(mission, action)
    lines = [Phrase("action-outcome", label=action.label, tool=step.tool, fate=step.fate.value)]
    is_reading = step.fate is Fate.DONE and step.concern is not Concern.WRITES
    if not is_reading and (words := excerpt(step.result, 300)):
        lines.append(Phrase("action-answer", words=words))
    return RichText.join("\n", (one.rich(language) for one in lines))


def line(mission: Mission) -> Phrase:
    journal = mission.journal
    state = "over" if not mission.is_open else "waiting" if journal.fate is Fate.WAITING else "working"
    return Phrase(
        "delegate-line",
        label=mission.label,
        role=mission.order.role_name,
        task=excerpt(mission.order.task, 80),
        state=state,
        done=len(journal.steps),
        steps=mission.order.steps,
    )


def _step_of(mission: Mission, action: Action) -> Step:
    return next(step for step in mission.journal.steps if step.action == action.id)


def _call(step: Step) -> str:
    values = (
        one if isinstance(one, str) else f"{name}={json.dumps(one, ensure_ascii=False)}"
        for name, one in step.arguments.items()
        if one is not False
    )
    return visible(excerpt(f"{step.tool} {', '.join(excerpt(one, 200) for one in values)}", 250))


def _quoted(steps: Sequence[Step]) -> list[Phrase]:
    found = [step for step in steps if step.fate is Fate.DONE and step.result.strip()][-MOST_QUOTED:]
    quotes = [Phrase("delegate-quote", tool=step.tool, words=excerpt(step.result, 400)) for step in found]
    return [Phrase("delegate-no-prose"), *quotes] if quotes else []
