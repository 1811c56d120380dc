"""Which forms of edit the Coder is told of. All are read, but a small model tries each that it hears of."""

import re
from collections.abc import Collection, Sequence

from core.code.context import name_in
from core.code.prompt import prompts
from core.code.workshop import Outline

LONG_FILE = 2000  # bytes
_REMOVAL = re.compile(
    r"\b(?:(?:re)?mov|delet|drop|renam|replac|unused|удал|убр|убер|переимен|перен[ео]с|замен)", re.I
)


def edit_format(outlines: Sequence[Outline], paths: Collection[str], about: str) -> str:
    """For work on these paths. Removal is explained if a clause of `about` asks it for a file or a symbol."""
    names = {name for one in outlines for name in (one.path.rpartition("/")[2], *map(name_in, one.symbols))}
    clauses = " ".join(filter(_REMOVAL.search, re.split(r"[.:;]\s|\n", about)))
    words = {*re.findall(r"\w+", clauses), *re.findall(r"[\w-]+\.\w+", clauses)}
    forms = {
        "format": True,
        "format_lines": any(one.size > LONG_FILE for one in outlines if one.path in paths or not paths),
        "format_removal": bool(names & words),
    }
    return "\n".join(prompts(name) for name, is_needed in forms.items() if is_needed)
