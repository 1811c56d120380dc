"""Chooses by the map what a model sees of a repository, however large that is."""

import difflib
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from core.code.crew import Crew
from core.code.edits import python
from core.code.paths import paths_in, resolved
from core.code.prompt import fenced, fitting
from core.code.workshop import Change, Outline, Repository
from core.model.window import Window

MOST_READ = 8  # files, for one prompt
MOST_LISTED = 200
_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}|[^\W\da-zA-Z_]{4,}")
_SYMBOL = re.compile(r"(\w+)\s*(?:\(|$|:|=)")


def name_in(signature: str) -> str:
    return found[1] if (found := _SYMBOL.search(signature)) else ""


def named_in(text: str, outlines: Sequence[Outline]) -> list[str]:
    """The paths that the text gives, which need not exist."""
    known = {one.path for one in outlines}
    return list(dict.fromkeys(resolved(path, known) for path in paths_in(text, known)))


def ranked(outlines: Sequence[Outline], text: str, chosen: Sequence[str] = ()) -> list[Outline]:
    """The chosen files, those that the text names, their neighbours by import, those with its words."""
    words, names, named = _words(text), set(re.findall(r"\w+", text)), set(named_in(text, outlines))

    def own(one: Outline) -> float:
        defined = len(names.intersection(map(name_in, one.symbols)))
        shared = 2 * len(words & _words(one.path)) + min(len(words & _words(" ".join(one.symbols))), 4)
        return 1000 * (one.path in chosen) + 100 * (one.path in named) + 8 * min(defined, 3) + shared

    scores = {one.path: own(one) for one in outlines}
    first = [one for one in sorted(outlines, key=lambda one: -scores[one.path])[:4] if scores[one.path]]
    leading, imported = {one.path for one in first}, {path for one in first for path in one.imports}
    for one in outlines:
        scores[one.path] += 7 * (one.path in imported) + 5 * bool(leading.intersection(one.imports))
    return sorted(outlines, key=lambda one: (-scores[one.path], not one.symbols, one.is_test, one.path))


async def read_first(source: Crew | Repository, commit: str, outlines: Sequence[Outline]) -> dict[str, str]:
    texts = {one.path: await source.read(commit, one.path) for one in outlines[:MOST_READ]}
    return {path: text for path, text in texts.items() if text and text.strip()}


def shown(
    window: Window,
    room: int,
    outlines: Sequence[Outline],
    texts: Mapping[str, str],
    about: str,
    needed: Sequence[str] = (),
) -> str:
    """The map, then files: the needed ones whatever their size, and others while there is ample room."""
    files, left = {}, room * 4 // 5
    wanted = [path for path in texts if path in needed] or list(texts)[:1]
    for done, path in enumerate(sorted(wanted, key=lambda path: len(texts[path]))):
        files[path] = fenced(
            excerpt(window, left // (len(wanted) - done) - 30, path, texts[path], about), path
        )
        left -= window.count(files[path])
    left = min(left, room // 4)  # reading is what a local model spends its time on
    for path, text in texts.items():
        if path not in files and (cost := window.count(whole := fenced(text, path))) <= left:
            files[path], left = whole, left - cost
    lines = [_line(one) for one in outlines[:MOST_LISTED] if one.path not in files]
    listed = fitting(window, lines, room // 5 - 20)
    heading = ["Other files:\n" + "\n".join(listed)] if listed else []
    return "\n\n".join([*heading, *(files[path] for path in reversed(list(texts)) if path in files)])


def excerpt(window: Window, room: int, path: str, text: str, about: str) -> str:
    """The whole text if it fits, and otherwise the pieces that have most to do with the work."""
    if window.count(text) <= room:
        return text
    lines, words, names = text.split("\n"), _words(about), set(re.findall(r"\w+", about))
    starts = set(range(0, len(lines), 20))
    if path.endswith(".py") and python.parsed(text):
        units = [one for unit in python.units_of(text) for one in (unit, *unit.members)]
        starts = {0, *(unit.start for unit in units if unit.name)}
    edges = [*sorted(starts), len(lines)]
    pieces = ["\n".join(lines[start:end]) for start, end in pairwise(edges)]

    def worth(at: int) -> float:
        defined = re.search(r"\b(?:def|class) (\w+)", pieces[at])
        is_frame = at == 0 or pieces[at].startswith("class ")
        return 100 * bool(defined and defined[1] in names) + 5 * is_frame + len(words & _words(pieces[at]))

    kept: dict[int, str] = {}
    for at in sorted(range(len(pieces)), key=lambda at: -worth(at)):
        piece = pieces[at] if kept else window.clip(pieces[at], room - 20)
        if (cost := window.count(piece) + 8) <= room:
            kept[at], room = piece, room - cost
    gaps = {at: "# ..." for at in range(len(pieces)) if at not in kept and (at == 0 or at - 1 in kept)}
    return "\n".join(piece for _, piece in sorted((kept | gaps).items()))


def diff_of(change: Change, context: int = 3) -> str:
    old, new = (text.splitlines() if text else [] for text in (change.old, change.new))
    source = "/dev/null" if change.old is None else f"a/{change.path}"
    target = "/dev/null" if change.new is None else f"b/{change.path}"
    lines = difflib.unified_diff(old, new, source, target, n=context, lineterm="")
    return "\n".join(lines) or f"--- {source}\n+++ {target}"


def widest_diff(window: Window, room: int, changes: Sequence[Change]) -> str:
    """With as much of the files around the changes as fits."""
    for context in (1000, 30, 3):
        diffs = [diff_of(change, context) for change in changes]
        if window.count(text := "\n".join(diffs)) <= room:
            return text
    return window.clip("\n".join(window.clip(one, max(room // len(diffs), 100)) for one in diffs), room)


def _words(text: str) -> set[str]:
    return {word.lower().removesuffix("s") for word in _WORD.findall(text)} - {"def", "the", "and", "self"}


def _line(outline: Outline) -> str:
    symbols = "; ".join(symbol.strip() for symbol in outline.symbols)
    return f"{outline.path}: {symbols[:300]}".removesuffix(": ")
