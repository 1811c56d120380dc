"""Drafting prompts. Every role starts with the same words, notes and text, and gets its task last."""

import json
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any

from core.model.port import PromptMessage, Request
from core.model.prompts import LANGUAGE_NAMES, Prompts
from core.model.structured import LONGEST_COMPLAINT
from core.model.window import Window
from core.style.house import HouseStyle
from core.texts import Refusal

prompts = Prompts("core.drafting")

LIMIT = 8000  # characters in a prompt, apart from the section's text
MOST_OBJECTIONS = 3
_LONGEST_SETTING = 350


@dataclass(frozen=True)
class Frame:
    """What every call about one section starts with."""

    language: str  # the document's
    style: HouseStyle
    heading: str
    notes: tuple[str, ...] = ()  # the least needed last
    further: tuple[PromptMessage, ...] = ()  # an example that only this task needs

    def request(self, window: Window, text: str, *tasks: str, answer: int, temperature: float) -> Request:
        """`answer` is the tokens to leave room for. Notes give way to a long task; the text is never cut."""
        text = text.strip()
        material = prompts("section", heading=self.heading, text=text)
        # A small window has no room for the examples either.
        for opening in (self.opening, self.opening[:1]):
            for kept in range(len(self.notes), -1, -1):
                last = "\n\n".join(filter(None, ("\n".join(self.notes[:kept]), material, *tasks)))
                messages = [*opening, PromptMessage("user", last)]
                spare = window.size - window.count_prompt(messages) - LONGEST_COMPLAINT // 3
                around = sum(len(message.text) for message in messages) - len(text) + LONGEST_COMPLAINT
                if spare >= answer and (around <= LIMIT or not kept):
                    return Request(messages, answer, temperature)
        raise Refusal("instruction-too-long")

    @property
    def opening(self) -> tuple[PromptMessage, ...]:
        return PromptMessage("system", _system(self.style)), *_examples(self.language), *self.further


def note(kind: str, text: object) -> str:
    return Template(_wording("notes")[kind]).substitute(text=text) if text else ""


def stance_words(stance: str) -> str:
    stances: dict[str, str] = _wording("notes")["stances"]
    if stance in stances and stance != "own":
        return stances[stance]
    return Template(stances["own"]).substitute(text=clipped(stance, _LONGEST_SETTING))


def objection_line(number: int, quote: str, problem: str) -> str:
    return f"{number}. " + (f"“{clipped(quote, 150)}”: " if quote else "") + clipped(problem, 300)


def clipped(text: str, limit: int) -> str:
    """On one line, and cut at a word."""
    text = " ".join(text[: 4 * limit].split()) + ("…" if text[4 * limit :] else "")
    return text if len(text) <= limit else text[: limit - 1].rsplit(" ", 1)[0] + "…"


def within(lines: Sequence[str], limit: int) -> list[str]:
    """Those that fit, the first first."""
    kept = []
    for line in filter(None, lines):
        if len(line) < limit:
            kept.append(line)
            limit -= len(line) + 1
    return kept


def _system(style: HouseStyle) -> str:
    lines = (
        prompts("system"),
        clipped(style.persona, _LONGEST_SETTING),
        note("tone", clipped(style.tone, _LONGEST_SETTING)),
        note("required", clipped("; ".join(style.required_words), 200)),
        note("banned", clipped("; ".join(style.banned_words), 200)),
        note("depth", style.max_depth if style.max_depth < HouseStyle.max_depth else ""),
    )
    return "\n".join(filter(None, lines))


def question_example(language: str) -> tuple[PromptMessage, ...]:
    """Without it a small model never quotes, and so has no answer that can be shown."""
    example = _wording("examples")[language]
    task = prompts("ask", question=example["question"], language=LANGUAGE_NAMES[language])
    return PromptMessage("user", task), PromptMessage("assistant", example["quoted"])


@cache
def _examples(language: str) -> tuple[PromptMessage, ...]:
    example, name = _wording("examples")[language], LANGUAGE_NAMES[language]
    empty = prompts("section", heading=example["heading"], text="")
    write = prompts("write", instruction=example["write"], language=name)
    objection = {"quote": example["quote"], "problem": example["problem"], "severity": "major"}
    answer = prompts(
        "answer",
        objections=objection_line(1, example["quote"], example["problem"]),
        language=name,
        answer_language=name,
    )
    exchanges = (
        (f"{empty}\n\n{note('use', example['facts'])}\n\n{write}", example["text"]),
        (
            prompts("review", stance=stance_words("counsel"), language=name),
            json.dumps({"objections": [objection]}, ensure_ascii=False, separators=(",", ":")),
        ),
        (answer, example["answers"]),
        (prompts("insert", instruction=example["add"], language=name), example["insertion"]),
        (prompts("edit", instruction=example["edit"], language=name), example["edits"]),
        (prompts("rewrite", instruction=example["rewrite"], language=name), example["rewritten"]),
    )
    return tuple(
        message
        for task, answer in exchanges
        for message in (PromptMessage("user", task), PromptMessage("assistant", answer))
    )


@cache
def _wording(name: str) -> dict[str, Any]:
    return tomllib.loads(files("core.drafting").joinpath("prompts", f"{name}.toml").read_text("utf-8"))
