"""Every call of the team has the same order: one system message, the request, the material, the task."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from core.model.port import PromptMessage, Request
from core.model.prompts import Prompts
from core.model.structured import LONGEST_COMPLAINT
from core.model.window import Window

prompts = Prompts(__package__)


def request(
    window: Window,
    opening: str,
    material: Callable[[int], str],
    task: str,
    *,
    answer: int,
    temperature: float = 0.2,
) -> Request:
    """`material` is told how many tokens are left for it."""
    system = PromptMessage("system", prompts("system"))
    opening, task = window.clip(opening, window.size // 3), window.clip(task, window.size // 5)
    taken = window.count_prompt([system, PromptMessage("user", opening + task + "x" * LONGEST_COMPLAINT)])
    room = window.size - answer - taken - window.size // 40
    text = "\n\n".join(filter(None, (opening, window.clip(material(room), room), task)))
    return Request([system, PromptMessage("user", text)], answer, temperature)


def fenced(text: str, path: str = "", language: str = "") -> str:
    """In a fence that nothing inside can close. Files are shown as they are to be answered."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", text))])
    language = language or {".py": "python"}.get(suffix := PurePosixPath(path).suffix, suffix[1:])
    return f"{path}\n{fence}{language}\n{text.rstrip()}\n{fence}".lstrip("\n")


def fitting(window: Window, pieces: Sequence[str], room: int) -> list[str]:
    """As many of the first as fit."""
    for count, piece in enumerate(pieces):
        if (room := room - window.count(piece) - 1) < 0:
            return list(pieces[:count])
    return list(pieces)
