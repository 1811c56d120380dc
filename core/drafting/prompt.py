"""Drafting prompts. Every role starts with the same words and the section, and gets its instruction last."""

from core.documents.readable import heading
from core.documents.tree import Section
from core.model.port import PromptMessage
from core.model.prompts import Prompts

prompts = Prompts("core.drafting")

LANGUAGE_NAMES = {"en": "English", "ru": "Russian"}
LONGEST_TITLE = 200


def about_section(title: str, section: Section, text: str, *instructions: str) -> list[PromptMessage]:
    material = prompts("section", title=title[:LONGEST_TITLE], heading=heading(section), text=text.strip())
    return [
        PromptMessage("system", prompts("system")),
        PromptMessage("user", "\n\n".join(filter(None, (material, *instructions)))),
    ]
