"""Edits to any text, line by line."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from core.code.edits.reading import Swap

_THINGS = (
    r"(?:code|file|function|method|class|test|import|implementation|logic|content|line|module|body|part)"
)
_ELISION = re.compile(
    r"\s*(?:(?:\.\.\.|…)[,;]?|\[…\]|(?:(?:pass|\.\.\.)\s*)?(?:#|//|/\*|<!--|--)[\s(\[]*(?:"
    r"(?:\.\.\.|…).*"
    rf"|(?:the )?(?:rest|remainder)(?: of (?:the |your )?(?:\w+ )?{_THINGS}.*|\W*)"
    rf"|(?:keep |your |all )?(?:the )?(?:existing|other|remaining|previous|original) {_THINGS}(?:e?s)?"
    r"(?: (?:go(?:es)? )?here| above| below)?\W*"
    rf"|(?:(?:the )?(?:rest|everything|all|other|remaining|existing|previous|{_THINGS})\b.*"
    r"|\w+ (?:is|stays|remains) )?"
    r"(?:unchanged|omitted|as before|as above|(?:stays?|remains?) the same|no changes?)"
    r"(?: for brevity| here)?\W*"
    r"|same as (?:before|above)\W*|(?:остальн|прежн|существующ)\w+ (?:код|част|функци|метод|тест).*"
    r"|(?:остальн.*|код |далее )?без изменений\W*"
    r"))\s*",
    re.IGNORECASE,
)
_CONFLICT = re.compile(r"^<{7} .*\n((?s:.*?))(?:^\|{7}.*\n(?s:.*?))?^={7}\n(?s:.*?)^>{7} .*\n?", re.MULTILINE)
_DEFINED = re.compile(r"\b(?:function|func|fn|def|class|struct|interface|enum)\s+(?:\([^)]*\)\s*)?(\w+)")
LONG_FILE = 30  # lines; an answer with under half of such a file is taken for a fragment


class Misfit(Exception):
    """An edit that cannot be made safely. Its words are for the model."""


def is_elision(line: str) -> bool:
    return len(line) < 200 and bool(_ELISION.fullmatch(line))


def elides(old: Sequence[str], new: Sequence[str]) -> bool:
    own = {line.strip() for line in old}
    return any(is_elision(line) and line.strip() not in own for line in new)


def has_conflict(text: str) -> bool:
    return bool(re.search(r"^(?:<{7}|>{7}) ", text, re.MULTILINE))


def our_side(text: str) -> str:
    """Each conflict as the branch that is merged into has it."""
    return _CONFLICT.sub(r"\1", text)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def reindented(lines: Sequence[str], old: str, new: str) -> list[str]:
    return [new + line.removeprefix(old) if line.strip() and old != new else line for line in lines]


def spliced(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """The new lines, with the old ones back in the place of each "the rest is unchanged"."""
    result: list[str] = []
    matcher = SequenceMatcher(None, _squeezed(old), _squeezed(new), autojunk=False)
    for kind, start, end, first, last in matcher.get_opcodes():
        given = [line for line in new[first:last] if not is_elision(line)]
        if kind == "equal" or (kind == "delete" and (start == 0 or end == len(old))):
            result += old[start:end]
        elif len(given) == last - first or kind == "insert":
            result += given
        elif not "".join(given).strip():
            result += old[start:end]
        else:
            raise Misfit("it is unclear which lines the left-out part stands for; write it in full")
    return result


def rewritten(old: str, new: str) -> str:
    """For a language that is not parsed."""
    before, after = old.rstrip("\n").split("\n"), new.rstrip("\n").split("\n")
    if elides(before, after):
        return "\n".join(spliced(before, after)) + "\n"
    lost = set(_DEFINED.findall(old)) - set(_DEFINED.findall(new))
    if not lost and not (len(before) > LONG_FILE and 2 * len(after) < len(before)):
        return new
    opening = after[0].partition("(")[0].split()
    places = [at for at, line in enumerate(before) if line.partition("(")[0].split() == opening]
    if len(places) == 1 and _braced(after, 0) == len(after) and (end := _braced(before, places[0])):
        given = reindented(after, indent_of(after[0]), indent_of(before[places[0]]))
        return "\n".join([*before[: places[0]], *given, *before[end:]]) + "\n"
    raise Misfit("this is only a part of the file; use SEARCH and REPLACE")


def swapped(text: str, swap: Swap) -> str:
    lines, old, new = text.split("\n"), list(swap.old), list(swap.new)
    if not "".join(old).strip():
        return (text.rstrip("\n") + "\n" if text.strip() else "") + "\n".join(new) + "\n"
    if swap.near is not None and len(new) > len(old) and _places(lines, new):
        return text  # a diff that has been applied already
    while not (places := _places(lines, old)):
        # Context is often misremembered, so it is given up line by line.
        if (
            len(old) > 1
            and new
            and old[0] == new[0]
            and not (old[-1] == new[-1] and _places(lines, old[:-1]))
        ):
            old, new = old[1:], new[1:]
        elif len(old) > 1 and new and old[-1] == new[-1]:
            old, new = old[:-1], new[:-1]
        elif swap.near is None and len(old) == 1 and old[0].strip() and text.count(old[0].strip()) == 1:
            return text.replace(old[0].strip(), "\n".join(new).strip())
        else:
            raise Misfit(f"these lines are not in the file: {' '.join(' '.join(old).split())[:100]}")
    if len(places) > 1 and not swap.near:
        raise Misfit(f"these lines are in the file {len(places)} times: {old[0].strip()[:100]}")
    start, end = min(places, key=lambda place: abs(place[0] + 1 - (swap.near or 0)))
    for edge in (0, -1):  # blank lines at the edges were not matched, so they are still there
        while not old[edge].strip():
            old.pop(edge)
            if new and not new[edge].strip():
                new.pop(edge)
    new = reindented(new, indent_of(old[0]), indent_of(lines[start]))
    if elides(lines[start:end], new):
        new = spliced(lines[start:end], new)
    return "\n".join([*lines[:start], *new, *lines[end:]])


def _squeezed(lines: Sequence[str]) -> list[str]:
    return ["".join(line.split()) for line in lines]


def _places(lines: Sequence[str], wanted: Sequence[str]) -> list[tuple[int, int]]:
    """Where they stand, whatever the white space and blank lines."""
    sought = list(filter(None, _squeezed(wanted)))
    filled = [(at, line) for at, line in enumerate(_squeezed(lines)) if line]
    texts = [line for _, line in filled]
    return [
        (filled[at][0], filled[at + len(sought) - 1][0] + 1)
        for at in range(len(texts) if sought else 0)
        if texts[at] == sought[0] and texts[at : at + len(sought)] == sought
    ]


def _braced(lines: Sequence[str], start: int) -> int:
    """The end of the braces that open on that line, or 0."""
    depth = 0
    for at in range(start, len(lines) if "{" in lines[start] else 0):
        depth += lines[at].count("{") - lines[at].count("}")
        if depth == 0:
            return at + 1
    return 0
