"""A sub-agent's report. Only its prose is the model's: what was read and done is written from the journal."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.delegation.cards import fate_of, visible
from core.delegation.journal import MORE, Concern, Ending, Fate, Step
from core.delegation.leaks import URL, addresses_in
from core.delegation.records import Action, Mission
from core.markdown import read_markdown
from core.richtext import RichText, Span, Style, excerpt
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
        _prose(mission) if journal.report else lines(_quoted(read) if journal.is_over else []),
        lines([Phrase("delegate-sources"), *sources] if sources else [Phrase("delegate-no-sources")]),
        lines([Phrase("delegate-actions"), *acts] if acts else []),
    )
    return RichText.join("\n\n", parts)


def action_line(mission: Mission, action: Action) -> Phrase:
    step = _step_of(mission, action)
    line = Phrase("action-line", label=action.label, call=_call(step), fate=fate_of(step.fate))
    if step.fate is Fate.FAILED:
        line = Phrase("action-line-cause", line=line, cause=excerpt(step.result, 150).rstrip("."))
    return Phrase("action-line-decider", line=line, name=action.decider_name) if action.decider else line


def outcome(mission: Mission, action: Action) -> Phrase:
    step = _step_of(mission, action)
    result = excerpt(step.result, 300)
    return Phrase("action-outcome", label=action.label, tool=step.tool, fate=step.fate.value, result=result)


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
        one if isinstance(one, str) else json.dumps(one, ensure_ascii=False)
        for one in step.arguments.values()
    )
    return visible(excerpt(f"{step.tool} {', '.join(excerpt(one, 200) for one in values)}", 250))


def _quoted(steps: Sequence[Step]) -> list[Phrase]:
    found = [step for step in steps if step.fate is Fate.DONE and step.result.strip()][-MOST_QUOTED:]
    quotes = [Phrase("delegate-quote", tool=step.tool, words=excerpt(step.result, 400)) for step in found]
    return [Phrase("delegate-no-prose"), *quotes] if quotes else []


def _prose(mission: Mission) -> RichText:
    """An address that the model has made up could carry data out at a click, so it is not a link."""
    met = (step.result for step in mission.journal.steps if step.fate is Fate.DONE)
    vouched = "" if mission.order.unprompted else mission.order.task
    known = addresses_in("\n".join((vouched, mission.order.material, *met)))

    def spans(span: Span) -> Iterator[Span]:
        if span.url and not addresses_in(span.url) & known:
            span = replace(span, url="")
        start = 0
        for found in URL.finditer(span.text):
            if not addresses_in(found[0]) & known:
                yield replace(span, text=span.text[start : found.start()])
                yield Span(found[0], frozenset({Style.CODE}))
                start = found.end()
        yield replace(span, text=span.text[start:])

    prose = read_markdown(mission.journal.report or "")
    return RichText.merged(one for span in prose.spans for one in spans(span))
