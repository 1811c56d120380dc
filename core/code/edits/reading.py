"""Finds the edits in an answer: fenced code, search and replace, unified diffs, deletions."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from core.code.paths import paths_in

_FENCE = re.compile(r"( *)(`{3,}|~{3,})\s*([^`]*)")
_SEARCH = re.compile(r"\s*<{4,}\s*(?:SEARCH|ORIGINAL|FIND)\b.*", re.IGNORECASE)
_DIVIDER = re.compile(r"\s*={4,}\s*")
_REPLACE = re.compile(r"\s*>{4,}\s*(?:REPLACE|UPDATED)\b.*", re.IGNORECASE)
_DELETE = re.compile(r"\W*DELETE:? +`?([\w./-]+?)(?:::([\w.]+))?`?[\s*]*")
_HUNK = re.compile(r"@@(?: -(\d+))?")
_DIFF_START = re.compile(r"diff --git |--- \S|@@ ")
_LABEL = re.compile(r"\b(?:file(?:name)?|path|title|new|updated|файл)\b|[\W\d_]", re.IGNORECASE)
_COMMENT = re.compile(r"#|//|--|/\*|<!--")
_SESSIONS = frozenset({"bash", "sh", "shell", "console", "output", "cmd", "powershell", "pycon"})


@dataclass(frozen=True)
class Block:
    """A whole file, or some of its definitions."""

    path: str  # empty if none was given
    text: str
    guessed: bool = False  # the path was only mentioned in a sentence nearby
    cut: bool = False  # the answer ended inside it


@dataclass(frozen=True)
class Swap:
    path: str
    old: tuple[str, ...]
    new: tuple[str, ...]
    near: int | None = None  # a diff's line number, which only chooses between equal places


@dataclass(frozen=True)
class Deletion:
    path: str
    name: str = ""  # of a definition; otherwise the file goes


Edit = Block | Swap | Deletion


@dataclass
class _Passage:
    before: list[str]  # the prose since the last one
    info: str
    lines: list[str]
    closed: bool = True


def read_edits(answer: str, known: Collection[str], *, cut_off: bool = False) -> list[Edit]:
    edits: list[Edit] = []
    path = ""
    for passage in _passages(answer.replace("\r\n", "\n").split("\n")):
        deletions = filter(None, map(_DELETE.fullmatch, passage.before))
        edits += [Deletion(found[1], found[2] or "") for found in deletions]
        named, guessed = _path_of(passage, known)
        path, lines, cut = named or path, passage.lines, cut_off and not passage.closed
        if any(map(_SEARCH.fullmatch, lines)):
            edits += _swaps(lines, path, known)
        elif _is_diff(passage):
            edits += [] if cut else _hunks(lines, path)
        elif passage.info.lower() not in _SESSIONS or named.endswith(".sh"):
            edits += _blocks(lines, named, guessed, cut, known)
    return edits


def prose_of(answer: str) -> str:
    """What stands outside the code."""
    return "\n".join(line for passage in _passages(answer.split("\n")) for line in passage.before)


def _passages(lines: list[str]) -> Iterator[_Passage]:
    fenced = any(map(_FENCE.fullmatch, lines))
    before: list[str] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        if fence := _FENCE.fullmatch(line):
            end, closed = _fence_end(lines, at, fence)
            body = [one.removeprefix(fence[1]) for one in lines[at + 1 : end]]
            yield _Passage(before, fence[3].strip(), body, closed)
            before, at = [], end + closed
        elif _SEARCH.fullmatch(line):
            end = next((n for n in range(at, len(lines)) if _REPLACE.fullmatch(lines[n])), len(lines)) + 1
            yield _Passage(before, "", [one for one in lines[at:end] if not _FENCE.fullmatch(one)])
            before, at = [], end
        elif not fenced and re.match(rf"{_DIFF_START.pattern}|(?:def|class|import|from) \w.*[\w:]$", line):
            yield _Passage(before, "", lines[at:], closed=False)
            return
        else:
            before.append(line)
            at += 1
    yield _Passage(before, "", [])


def _fence_end(lines: list[str], start: int, opening: re.Match[str]) -> tuple[int, bool]:
    nests, depth = opening[3].lower().startswith(("md", "markdown")), 0
    for at in range(start + 1, len(lines)):
        fence = _FENCE.fullmatch(lines[at])
        if not fence or not fence[2].startswith(opening[2]) or len(fence[1]) > len(opening[1]):
            continue
        if fence[3].strip() and not nests:  # the next one begins, and this was never closed
            return at, False
        depth += 1 if fence[3].strip() else -1
        if depth < 0:
            return at, True
    return len(lines), False


def _heading(line: str, known: Collection[str]) -> str:
    """The path, if the line says little else."""
    paths = paths_in(line, known)
    return paths[0] if len(paths) == 1 and not _LABEL.sub("", line.replace(paths[0], "")) else ""


def _path_of(passage: _Passage, known: Collection[str]) -> tuple[str, bool]:
    if paths := paths_in(passage.info, known):
        return paths[-1], False
    near = [line for line in passage.before if line.strip() and not _DELETE.fullmatch(line)][-2:]
    for line in reversed(near):
        alone = line.strip("`*#: ")
        if path := _heading(line, known) or (alone if re.fullmatch(r"\S*[./]\S*\w", alone) else ""):
            return path, False
        if paths := paths_in(line, known):
            return paths[-1], True
    return "", True


def _blocks(lines: list[str], path: str, guessed: bool, cut: bool, known: Collection[str]) -> list[Block]:
    """One fence may hold several files, each under a comment with its path."""
    files: list[tuple[str, bool, list[str]]] = [(path, guessed, [])]
    for line in lines:
        is_first = not any(files[-1][2])
        may_head = (is_first and guessed) or (_COMMENT.match(line) and not path.endswith(".md"))
        named = _heading(line, known) if may_head or is_first else ""
        if named and (may_head or named == path):
            files.append((named, False, []))
        else:
            files[-1][2].append(line)
    return [
        Block(name, "\n".join(body).strip("\n") + "\n", unsure, cut and body is files[-1][2])
        for name, unsure, body in files
        if "".join(body).strip() or (name.endswith("__init__.py") and not unsure)
    ]


def _swaps(lines: list[str], path: str, known: Collection[str]) -> Iterator[Swap]:
    sides: list[list[str]] = []
    for line in lines:
        if _SEARCH.fullmatch(line):
            sides = [[]]
        elif not sides:
            path = _heading(line, known) or path
        elif _REPLACE.fullmatch(line):
            if len(sides) > 1:  # the last divider counts: a merge conflict has one of its own
                old = [one for side in sides[:-1] for one in ("=======", *side)][1:]
                yield Swap(path, tuple(old), tuple(sides[-1]))
            sides = []
        elif _DIVIDER.fullmatch(line):
            sides.append([])
        else:
            sides[-1].append(line)


def _is_diff(passage: _Passage) -> bool:
    first = next(filter(str.strip, passage.lines), "")
    if passage.info.lower() in ("python", "py") and first.startswith("+"):
        return True
    marked = any(line.startswith(("+", "-")) for line in passage.lines)
    return marked and (passage.info.lower() in ("diff", "patch", "udiff") or bool(_DIFF_START.match(first)))


def _hunks(lines: list[str], path: str) -> Iterator[Edit]:
    hunk: list[str] = []
    near, source = 0, ""

    def ended() -> Iterator[Edit]:
        while hunk and not hunk[-1].strip():
            hunk.pop()
        old = tuple(
            line.removeprefix(" ") if line[:1] != "-" else line[1:] for line in hunk if line[:1] != "+"
        )
        new = tuple(
            line.removeprefix(" ") if line[:1] != "+" else line[1:] for line in hunk if line[:1] != "-"
        )
        hunk.clear()
        if path != "/dev/null" and old != new:
            yield Block(path, "\n".join(new) + "\n") if source == "/dev/null" else Swap(path, old, new, near)

    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if line.startswith("--- ") and following.startswith("+++ "):
            yield from ended()
            source, path = (re.sub(r"^[ab]/|\t.*", "", one[4:].strip()) for one in (line, following))
            if path == "/dev/null":
                yield Deletion(source)
        elif header := _HUNK.match(line):
            yield from ended()
            near = int(header[1] or 0)
        elif not re.match(r"\+\+\+ |diff --git |index \w+\.\.|(?:new|deleted) file mode|\\ No newline", line):
            hunk.append(line)
    yield from ended()
