"""Drafting prompts. Every role starts with the same words and the section, and gets its instruction last."""

import tomllib
from functools import cache
from importlib.resources import files

from core.documents.readable import heading
from core.documents.tree import Section
from core.model.port import PromptMessage
from core.model.prompts import Prompts

prompts = Prompts("core.drafting")

LANGUAGE_NAMES = {"en": "English", "ru": "Russian"}


def about_section(section: Section, text: str, language: str, *instructions: str) -> list[PromptMessage]:
    """`language` is the document's."""
    return [*_opening(language), _question(heading(section), text, *instructions)]


def _question(name: str, text: str, *instructions: str) -> PromptMessage:
    material = prompts("section", heading=name, text=text.strip())
    return PromptMessage("user", "\n\n".join(filter(None, (material, *instructions))))


@cache
def _opening(language: str) -> tuple[PromptMessage, ...]:
    examples = tomllib.loads(files("core.drafting").joinpath("prompts", "examples.toml").read_text("utf-8"))
    messages = [PromptMessage("system", prompts("system"))]
    for example in examples[language]:
        task = prompts("amend", instruction=example["instruction"], language=LANGUAGE_NAMES[language])
        messages += [
            _question(example["heading"], example["text"], task),
            PromptMessage("assistant", example["answer"]),
        ]
    return tuple(messages)
