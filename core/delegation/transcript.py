"""The loop's prompt: a dialogue that only grows, until it is full and its older results shrink in one go."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import chain

from core.code.prompt import fenced
from core.connectors.toolbox import Tool
from core.delegation.journal import Brief, Fate, Journal, Step
from core.model.port import PromptMessage, Request
from core.model.prompts import LANGUAGE_NAMES, Prompts
from core.model.structured import LONGEST_COMPLAINT
from core.model.window import Window
from core.richtext import excerpt

prompts = Prompts(__package__)

USUAL_WINDOW = 8192
MOST_TOOLS = 30  # more would crowd the window, and a small model could not choose
_RESULT_SHARE = 7  # a result gets this part of the window
_SHRUNK_LEAST = 100  # tokens; the oldest steps go, rather than all say nothing
_OUTCOMES = {
    Fate.FAILED: "It failed:",
    Fate.INVALID: "It was not run:",
    Fate.UNKNOWN: "It is not known whether this took effect. Do not try it again.",
    Fate.REPEATED: "You have tried exactly this already. Do something else, or finish.",
    Fate.REJECTED: "The owner did not allow this, so it was not done. Do not try it again.",
    Fate.EXPIRED: "Nobody allowed this, so it was not done.",
}

Pair = tuple[str, str]  # what the model said, and what it was told next


def shortlist(tools: Sequence[Tool], task: str) -> Sequence[Tool]:
    """Of too many tools, those whose descriptions share most words with the task."""
    if len(tools) <= MOST_TOOLS:
        return tools
    wanted = _stems(task)
    ranked = sorted(tools, key=lambda tool: -len(wanted & _stems(f"{tool.name} {tool.about}")))
    return ranked[:MOST_TOOLS]


def choice_schema(names: Sequence[str], longest_reason: int) -> dict[str, object]:
    return {
        "type": "object",
        "properties": {
            "reason": {"type": "string", "maxLength": longest_reason},
            "tool": {"type": "string", "enum": list(names)},
        },
        "required": ["reason", "tool"],
        "additionalProperties": False,
    }


def first_part(text: str, window_size: int) -> tuple[str, str]:
    """What one result may show, and the rest."""
    ruler, end = Window("", window_size), min(len(text), window_size)
    while ruler.count(text[:end]) > window_size // _RESULT_SHARE:
        end = end * 19 // 20
    if end == len(text):
        return text, ""
    breaks = (text.rfind(mark, end * 3 // 4, end) for mark in "\n ")
    end = next((place + 1 for place in breaks if place > 0), end)
    return text[:end] + "\n" + prompts("goes_on"), text[end:]


def request(
    brief: Brief,
    journal: Journal,
    language: str,
    schema: Mapping[str, object] | None,
    begun: Step | None,
    window: Window,
) -> Request:
    """For the next choice; with `begun`, for that step's arguments; without a schema, for the report."""
    if brief.is_unaided:
        system = PromptMessage("system", prompts("unaided", language=LANGUAGE_NAMES[language]))
        task = PromptMessage("user", window.clip(brief.task, window.size // 2))
        return Request([system, task], window.answer_room, 0.3)
    room = window.size - window.answer_room - window.count("x" * LONGEST_COMPLAINT)
    # The window's estimates move as it learns, so text is cut by a ruler that stays the same.
    ruler = Window("", window.size)
    while True:
        closing = [(_choice(begun), ruler.clip(begun.asked, ruler.size // 12))] if begun else []
        if schema is None:
            closing = [(json.dumps({"tool": "finish"}), _report_task(brief, ruler, language))]
        messages = _messages(brief, journal.steps, closing, ruler)
        if window.count_prompt(messages) <= room or not ruler.size:
            return Request(messages, window.answer_room, 0.1 if schema else 0.3, schema)
        ruler = Window("", ruler.size * 3 // 4)


def _messages(brief: Brief, steps: Sequence[Step], closing: list[Pair], ruler: Window) -> list[PromptMessage]:
    system = prompts("system", instruction=ruler.clip(brief.instruction, ruler.size // 12))
    messages = [PromptMessage("system", system), PromptMessage("user", _opening(brief, ruler))]
    room = ruler.size * 3 // 4 - ruler.count_prompt(messages)
    return messages + _dialogue([*_history(steps, ruler, room), *closing])


def _opening(brief: Brief, ruler: Window) -> str:
    each = ruler.size // 8 // max(len(brief.tools), 1)
    lines = [f"- {tool.name}: {_about(tool, ruler, each)}" for tool in brief.tools]
    material = brief.material and fenced(ruler.clip(brief.material, ruler.size // 6))
    parts = (
        prompts("tools", tools=ruler.clip("\n".join(lines), ruler.size // 5)),
        prompts("silence") if brief.may_stay_silent else "",
        material and "\n" + prompts("material", material=material),
        "\n" + prompts("task", task=ruler.clip(brief.task, ruler.size // 6)),
        "\n" + prompts("choose"),
    )
    return "\n".join(filter(None, parts))


def _about(tool: Tool, ruler: Window, tokens: int) -> str:
    about = excerpt(tool.about, 300)
    return excerpt(about, max(len(about) * tokens // max(ruler.count(about), 1), 10))


def _history(steps: Sequence[Step], ruler: Window, room: int) -> list[Pair]:
    """Counted from the start, so that the same steps always shrink at the same moments."""
    whole, old, taken = [_whole(step, ruler) for step in steps], 0, 0
    for place, pairs in enumerate(whole):
        size = ruler.count_prompt(_dialogue(pairs))
        if (taken := taken + size) > room:
            old, taken = place, room // 3 + size
    kept = steps[max(old - room // 3 // _SHRUNK_LEAST, 0) : old]
    shrunk = (_shrunk(step, ruler, room // 3 // len(kept)) for step in kept)
    return [*shrunk, *chain(*whole[old:])]


def _whole(step: Step, ruler: Window) -> list[Pair]:
    outcome = _outcome(step, ruler, ruler.size // (_RESULT_SHARE - 1)) + "\n\n" + prompts("choose")
    if not step.asked:
        return [(_choice(step), outcome)]
    arguments = ruler.clip(json.dumps(step.arguments, ensure_ascii=False), ruler.size // 16)
    return [(_choice(step), ruler.clip(step.asked, ruler.size // 12)), (arguments, outcome)]


def _shrunk(step: Step, ruler: Window, tokens: int) -> Pair:
    said = json.dumps({"tool": step.tool})
    call = f"{step.tool} {excerpt(json.dumps(step.arguments, ensure_ascii=False), 100)}"
    left = tokens - ruler.count_prompt(_dialogue([(said, call)]))
    return said, f"{call}\n{_outcome(step, ruler, left)}"


def _outcome(step: Step, ruler: Window, tokens: int) -> str:
    result = step.result.strip() and fenced(ruler.clip(step.result, tokens))
    return f"{_OUTCOMES.get(step.fate, 'Result:' if result else 'Done, with no result.')}\n{result}".strip()


def _choice(step: Step) -> str:
    return json.dumps({"reason": step.reason, "tool": step.tool}, ensure_ascii=False)


def _report_task(brief: Brief, ruler: Window, language: str) -> str:
    task = ruler.clip(brief.task, ruler.size // 20)
    return prompts("report", task=task, language=LANGUAGE_NAMES[language])


def _dialogue(pairs: Sequence[Pair]) -> list[PromptMessage]:
    turns = ((PromptMessage("assistant", said), PromptMessage("user", told)) for said, told in pairs)
    return list(chain(*turns))


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[^\W_]{3,}", text.lower())}
