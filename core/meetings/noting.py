"""Has the model take notes on one part of a meeting."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import BeforeValidator

from core.meetings.lines import Line
from core.meetings.parts import LEAD, Stretch
from core.meetings.records import Notes, Part
from core.meetings.support import Evidence, merged
from core.model.caller import Composer
from core.model.port import Answer, PromptMessage, PromptTooLong, Request
from core.model.prompts import Prompts
from core.model.structured import LONGEST_COMPLAINT, Form, Malformed, bounded, structured
from core.model.window import Window
from core.texts import language_of

Ask = Callable[[Composer], Awaitable[Answer]]

MOST_ITEMS = 8  # of each kind in one answer; a part that has more is read again in halves
LONGEST_SUMMARY = 600  # characters
FEWEST_LINES = 4  # that are worth halving

prompts = Prompts("core.meetings")
_ENGLISH = re.compile(r"\b(?:the|and|you|this|that)\b", re.IGNORECASE)
_TAG = re.compile(r"</?transcript>", re.IGNORECASE)


# A server that ignores the schema gives null for what was not said.
_Optional = Annotated[str, BeforeValidator(lambda words: words or ""), bounded(maxLength=60)]
# Code finds the line anyway, so "3-4" must not cost the answer.
_Line = Annotated[int, BeforeValidator(lambda line: line if str(line).isdecimal() else 0)]


class _Decision(Form):
    text: str = bounded(maxLength=240)
    line: _Line = 0


class _Action(Form):
    what: str = bounded(maxLength=200)
    who: _Optional = ""
    when: _Optional = ""
    line: _Line = 0


class _Answer(Form):
    summary: str = bounded(maxLength=LONGEST_SUMMARY)
    decisions: list[_Decision] = bounded(maxItems=MOST_ITEMS)
    actions: list[_Action] = bounded(maxItems=MOST_ITEMS)


async def read_part(ask: Ask, stretch: Stretch) -> Part:
    notes = await _notes(ask, stretch.lead, stretch.lines, tries=2) if stretch.lines else Notes()
    return Part(stretch.since, stretch.until, stretch.digest, notes)


async def _notes(ask: Ask, lead: Sequence[Line], lines: Sequence[Line], tries: int) -> Notes:
    """`tries` counts malformed answers: one may have been cut off for having too much to say."""
    shown, whole = [*lead, *lines], Notes(failed=True)
    try:
        whole = _checked(await structured(ask, partial(_request, shown), _Answer), Evidence(shown))
        if not (whole.summary or whole.decisions or whole.actions):  # in the form, but about nothing said
            return replace(whole, failed=bool(whole.dropped) or len(lines) >= FEWEST_LINES)
    except Malformed as malformed:
        if malformed.prose:  # a shorter part would not teach it the form
            return Notes(Evidence(shown).summary(malformed.prose.text[:LONGEST_SUMMARY]), failed=True)
        tries -= 1
    except PromptTooLong:
        pass
    is_full = max(len(whole.decisions), len(whole.actions)) >= MOST_ITEMS
    if not (whole.failed or is_full) or not tries or len(lines) < FEWEST_LINES:
        return whole
    first, second = lines[: len(lines) // 2], lines[len(lines) // 2 :]
    halves = [await _notes(ask, lead, first, tries), await _notes(ask, first[-LEAD:], second, tries)]
    return Notes(
        whole.summary or " ".join(one.summary for one in halves).strip(),
        tuple(merged(item for one in (whole, *halves) for item in one.decisions)),
        tuple(merged(item for one in (whole, *halves) for item in one.actions)),
        sum(one.dropped for one in halves),
        any(one.failed for one in halves),
    )


def _request(lines: Sequence[Line], window: Window) -> Request:
    text = _TAG.sub("", "\n".join(f"[{number}] {line.said}" for number, line in enumerate(lines, 1)))
    language = "English" if len(_ENGLISH.findall(text)) > len(lines) / 4 else "its own language"
    task = prompts("notes", lines=text, language="Russian" if language_of(text) == "ru" else language)
    messages = [PromptMessage("system", prompts("system")), PromptMessage("user", task)]
    room = min(window.size // 4, 2048)
    if window.count_prompt(messages) + room + LONGEST_COMPLAINT // 2 > window.size:
        raise PromptTooLong("meeting-part-too-long")
    return Request(messages, room, temperature=0.0)


def _checked(answer: _Answer, evidence: Evidence) -> Notes:
    decisions = [evidence.decision(one.text, one.line - 1) for one in answer.decisions if one.text]
    actions = [
        evidence.action(one.what, one.line - 1, one.who, one.when) for one in answer.actions if one.what
    ]
    return Notes(
        evidence.summary(answer.summary),
        tuple(merged(filter(None, decisions))),
        tuple(merged(filter(None, actions))),
        [*decisions, *actions].count(None),
    )
