"""Decides which file each edit is for, and makes it."""

import ast
import re
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from core.code.edits import python
from core.code.edits.lines import Misfit, has_conflict, our_side, rewritten, swapped
from core.code.edits.reading import Block, Deletion, Edit, Swap, read_edits
from core.code.paths import is_inside, is_test, resolved

Reader = Callable[[str], Awaitable[str | None]]


@dataclass
class Applied:
    files: dict[str, str | None] = field(default_factory=dict)  # those that differ; None deletes
    problems: list[str] = field(default_factory=list)  # in words for the model


async def apply(
    answer: str,
    read: Reader,
    known: Collection[str],
    likely: Sequence[str] = (),
    *,
    cut_off: bool = False,
    base: Reader | None = None,
) -> Applied:
    """`known` are the repository's paths. An edit that names none is for one of the `likely`, old or new.

    A model that was shown its last diff may correct that, so a diff may be against the `base`.
    """
    tree, problems = _Tree(read, base or read, known, likely), []
    for found in read_edits(answer, {*known, *likely}, cut_off=cut_off):
        edit = replace(found, path=found.path and resolved(found.path, known, likely))
        try:
            for edit in await tree.placed(edit):  # noqa: B020 (a problem is told under the path it got)
                await tree.make(edit)
        except Misfit as misfit:
            problems.append(f"{edit.path}: {misfit}".removeprefix(": "))
    return Applied(tree.changed(), list(dict.fromkeys(problems)))


class _Tree:
    def __init__(self, read: Reader, base: Reader, known: Collection[str], likely: Sequence[str]) -> None:
        self._read, self._base, self._known, self._likely = read, base, known, likely
        self._before: dict[str, str | None] = {}
        self._now: dict[str, str | None] = {}

    def changed(self) -> dict[str, str | None]:
        return {path: text for path, text in self._now.items() if text != self._before[path]}

    async def placed(self, edit: Edit) -> Sequence[Edit]:
        if isinstance(edit, Swap) and not edit.path:
            for path in self._likely:
                with suppress(Misfit):
                    swapped(await self._text(path) or "", edit)
                    return [replace(edit, path=path)]
            raise Misfit("the lines to replace are in none of the files; name the file")
        if not isinstance(edit, Block) or not edit.guessed:
            return [edit]
        candidates = [edit.path] if edit.path else self._likely
        if any(path.endswith(".py") for path in candidates):
            return await self._by_names(edit)
        code = [path for path in candidates if not is_test(path)] or candidates
        if len(code) != 1:
            raise Misfit("write the file's path on the line before its code")
        return [replace(edit, path=code[0])]

    async def make(self, edit: Edit) -> None:
        if not is_inside(edit.path):
            raise Misfit("this path is outside the repository's files")
        old, is_python = await self._text(edit.path), edit.path.endswith(".py")
        if old is None and edit.path in self._known and self._before[edit.path] is None:
            raise Misfit("this is not a text file")
        match edit:
            case Deletion(name=""):
                new = None
            case Deletion():
                new = python.without(old or "", edit.name)
            case Swap() if old is None or (is_python and not "".join(edit.old).strip()):
                new = _with_block(old or "", Block(edit.path, "\n".join(edit.new) + "\n"))
            case Swap():
                new = await self._swapped(old or "", edit)
                if is_python and python.parsed(old or ""):
                    python.units_of(new)
            case Block():
                new = _with_block(our_side(old) if old and has_conflict(old) else old or "", edit)
        self._now[edit.path] = new

    async def _swapped(self, text: str, swap: Swap) -> str:
        is_untouched = text == self._before[swap.path]
        if swap.near is None or not is_untouched or not (base := await self._base(swap.path)) or base == text:
            return swapped(text, swap)
        own = set(text.split("\n")) - set(base.split("\n")) - {""}
        adds_again = own & (set(swap.new) - set(swap.old))
        first, second = (base, text) if adds_again else (text, base)
        try:
            return swapped(first, swap)
        except Misfit:
            return swapped(second, swap)

    async def _text(self, path: str) -> str | None:
        if path not in self._now:
            self._now[path] = self._before[path] = await self._read(path) if is_inside(path) else None
        return self._now[path]

    async def _by_names(self, block: Block) -> list[Block]:
        """Tests go to the test file, and a definition to the file that has its namesake."""
        if not re.search(r"^\s*(?:async def|def|class) ", block.text, re.MULTILINE):
            return []  # an example of use, or of output
        text = python.sound(block.text, cut=block.cut)
        units = python.units_of(text)
        paths = [path for path in dict.fromkeys((block.path, *self._likely)) if path.endswith(".py")]
        tests, code = ([path for path in paths if is_test(path) is side] for side in (True, False))
        homes: dict[str, str] = {}
        for unit in units:
            if isinstance(unit.node, python.Definition):
                is_a_test = unit.name.lower().startswith("test") or unit.name.endswith(("Test", "Tests"))
                having = [path for path in code if await self._defines(path, unit.name)]
                homes[unit.name] = next(iter((tests if is_a_test else having) or [""]))
        code_homes = [path for path in homes.values() if path in code]
        fresh = [path for path in code if path == block.path or await self._text(path) is None]
        only_tests = tests if not code or (any(homes.values()) and "fixture" in text) else []
        usual = next(iter(code_homes or only_tests or fresh or code or tests))
        homes = {name: path or usual for name, path in homes.items()}
        if len(set(homes.values())) == 1 and is_test(path := next(iter(homes.values()))):
            return [Block(path, text)]
        return [Block(path, _share(units, homes, path)) for path in dict.fromkeys(homes.values())]

    async def _defines(self, path: str, name: str) -> bool:
        return bool(re.search(rf"\b(?:def|class) {re.escape(name)}\b", await self._text(path) or ""))


def _share(units: Sequence[python.Unit], homes: dict[str, str], path: str) -> str:
    """One file's definitions, with the imports and constants that they use."""
    own = [unit for unit in units if homes.get(unit.name) == path]
    used = {name for unit in own for name in python.used_in(unit.node)}
    for unit in reversed(units):
        names = python.bound_by(unit.node) if isinstance(unit.node, python.Import) else {unit.name}
        if unit.name not in homes and names & used and not names & {one.name for one in own}:
            is_local = isinstance(unit.node, ast.Assign) and any(unit.start > one.start for one in own)
            if not (is_local and python.used_in(unit.node) & homes.keys()):  # a demonstration's variable
                own.append(unit)
                used |= python.used_in(unit.node)
    own.sort(key=lambda unit: unit.start)
    gaps = ("\n\n" if isinstance(unit.node, python.Definition) else "" for unit in own)
    return "".join(gap + "\n".join(unit.lines) + "\n" for gap, unit in zip(gaps, own, strict=True)).lstrip(
        "\n"
    )


def _with_block(old: str, block: Block) -> str:
    if block.path.endswith(".py") and python.parsed(old):  # or else it is broken, or for a newer Python
        text = python.sound(block.text, cut=block.cut)
        text = python.merged(old, text) if old.strip() else text
        python.units_of(text)
        return text
    if block.cut:
        raise Misfit("the answer was cut off; use SEARCH and REPLACE for a long file")
    return rewritten(old, block.text) if old.strip() else block.text
