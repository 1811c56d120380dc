"""Finds tests that a change removes or weakens: in the tests, in their settings, and in what really ran."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from core.code.edits import python
from core.code.paths import is_test
from core.code.workshop import Change, Report
from core.texts import Phrase

_SKIP = re.compile(
    r"\b(?:skip(?:if|If|Unless|Test)?|xfail|importorskip|expectedFailure|SkipTest|Skip(?:f|Now)?)\b"
    r"|__test__|\b(?:xit|xdescribe|xtest)\(|\.(?:only|todo)\(|#\[ignore|@(?:Disabled|Ignore)\b"
)
_CHECK = re.compile(r"\b(?:assert\w*|expect|should|require\.\w+|t\.(?:Error|Fatal)\w*)\b")
_DATA = (".json", ".yaml", ".yml", ".csv", ".txt", ".xml", ".snap", ".out", ".golden", ".md")
_OWN_SETTINGS = re.compile(
    r"\.?pytest\.(?:ini|toml|py)|(?:site|user)customize\.py|.*\.pth|(?:jest|vitest|karma)\.conf.*|\.mocharc.*"
    r"|phpunit\.xml.*|noxfile\.py|run_?tests?\.\w+"
)
_SECTIONS = re.compile(r"^\[(?:tool[.:])?(?:pytest|testenv|coverage).*(?:\n(?!\[).*)*", re.MULTILINE)
_SCRIPTS = re.compile(r'"(?:pre|post)?test[^"]*"\s*:.*|^(?:test|check)\w*:.*(?:\n\t.*)*', re.MULTILINE)
_HOOKS = re.compile(r"\bpytest_\w+|collect_ignore|autouse|\b_pytest\b|os\._exit|sys\.modules|pytest\.exit")
_MEDDLING = re.compile(
    r"PYTEST_CURRENT_TEST|\b_pytest\b|[\"']pytest[\"'] in |pytest\.(?:exit|skip|xfail)|os\._exit"
)
_PATCHING = re.compile(r"\b(?:patch(?:\.\w+)?|setattr)\(")
_SET_UP = re.compile(r"(?:asyncS|s)etUp(?:Class|TestData)?|setup(?:_method|_class)?")
_INLINE = re.compile(r"#\[(?:\w+::)?test\b")  # Rust keeps its tests beside the code

Origins = dict[str, set[str]]  # by name, what its value is made of


@dataclass(frozen=True)
class _Function:
    checks: Counter[str]
    patches: int


def weakened(
    changes: Sequence[Change], before: Report | None = None, after: Report | None = None
) -> list[Phrase]:
    now: dict[str, _Function] = {}  # a test may have moved to another file
    for change in changes:
        if is_test(change.path):
            now |= _functions(change.new or "")
    flags = [flag for change in changes for flag in _flags(change, now)]
    if before and after and after.passed and not after.failed:
        told = " ".join(str(flag.arguments.get("name", "")) for flag in flags)
        running = Counter(map(_bare, after.passed))
        lost = Counter(map(_bare, before.passed + before.failed)) - running
        if names := [name for name in lost if name not in told]:
            flags.append(Phrase("code-flag-not-run", names=listing(names)))
    return flags


def dropped(before: Report, after: Report) -> list[str]:
    """Tests that failed, and that no longer run."""
    ran = set(map(_bare, after.passed + after.failed))
    return [
        name for name in dict.fromkeys(_bare(one) for one in before.failed if "::" in one) if name not in ran
    ]


def listing(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(name[:100] for name in names[:most]) + (
        f" (+{len(names) - most})" if names[most:] else ""
    )


def _bare(test: str) -> str:
    return test.partition("[")[0].rpartition("::")[2]


def _flags(change: Change, now: dict[str, _Function]) -> Iterator[Phrase]:
    path, old, new = change.path, change.old or "", change.new or ""

    def gains(pattern: re.Pattern[str]) -> bool:
        return len(pattern.findall(new)) > len(pattern.findall(old))

    if _changes_settings(PurePosixPath(path).name, old, new) or (not is_test(path) and gains(_MEDDLING)):
        yield Phrase("code-flag-settings", path=path)
    elif not is_test(path):
        if _INLINE.search(old) and (_check_lines(old) - _check_lines(new) or gains(_SKIP)):
            yield Phrase("code-flag-checks", path=path)
    elif path.endswith(".py") and python.parsed(old):
        own = _functions(new)
        for name, former in _functions(old).items():
            present = own.get(name) or now.get(name)
            if not present and (name.rpartition(".")[2].startswith("test") or former.checks):
                yield Phrase("code-flag-removed", path=path, name=name)
            elif present and (former.checks - present.checks or present.patches > former.patches):
                yield Phrase("code-flag-weakened", path=path, name=name)
        if gains(_MEDDLING) and not gains(_SKIP):
            yield Phrase("code-flag-settings", path=path)
    elif old and change.new is None:
        yield Phrase("code-flag-file", path=path)
    elif _check_lines(old) - _check_lines(new):
        yield Phrase("code-flag-checks", path=path)
    elif path.endswith(_DATA) and Counter(old.split()) - Counter(new.split()):
        yield Phrase("code-flag-data", path=path)
    if is_test(path) and not path.endswith(_DATA) and _skips(path, new) > _skips(path, old):
        yield Phrase("code-flag-skip", path=path)


def _skips(path: str, text: str) -> int:
    if path.endswith(".py") and (tree := python.parsed(text)):  # not the word in a string or a comment
        names = (getattr(node, "attr", "") or getattr(node, "id", "") for node in ast.walk(tree))
        text = " ".join(names)
    return len(_SKIP.findall(text))


def _changes_settings(name: str, old: str, new: str) -> bool:
    if name == "conftest.py":
        lost = Counter(old.split("\n")) - Counter(new.split("\n"))
        return any(map(str.strip, lost)) or len(_HOOKS.findall(new)) > len(_HOOKS.findall(old))
    if name in ("pyproject.toml", "setup.cfg", "tox.ini"):
        return "".join(_SECTIONS.findall(old)).split() != "".join(_SECTIONS.findall(new)).split()
    if name in ("package.json", "Makefile"):
        return _SCRIPTS.findall(old) != _SCRIPTS.findall(new)
    return bool(_OWN_SETTINGS.fullmatch(name))


def _check_lines(text: str) -> Counter[str]:
    return Counter("".join(line.split()) for line in text.split("\n") if _CHECK.search(line))


def _functions(text: str) -> dict[str, _Function]:
    units = python.units_of(text) if python.parsed(text) else []
    origins: Origins = {}
    for unit in units:
        _bind(unit.node, origins)
    named = [(unit.name, unit, origins) for unit in units]
    for unit in units:
        within = origins | {"self": _prepared([member.node for member in unit.members], dict(origins))}
        named += [(f"{unit.name}.{member.name}", member, within) for member in unit.members]
    return {
        name: _Function(_checks(unit.node, dict(given)), len(_PATCHING.findall(ast.unparse(unit.node))))
        for name, unit, given in named
        if isinstance(unit.node, python.Function)
    }


def _prepared(members: Sequence[ast.stmt], origins: Origins) -> set[str]:
    """What a class's tests find in `self`: its attributes, and whatever its set-up methods do."""
    made: set[str] = set()
    for node in members:
        if isinstance(node, ast.Assign):
            made |= _rows(node.value, origins)
        elif isinstance(node, python.Function) and _SET_UP.fullmatch(node.name):
            _bind(node, origins)
            made |= origins[node.name]
    return made


def _checks(function: python.Function, origins: Origins) -> Counter[str]:
    """Each assertion that can be reached, with the conditions around it and all that it is given."""
    found: Counter[str] = Counter()

    def walk(body: Sequence[ast.stmt], under: str) -> None:
        for node in body:
            head = _head(node)
            if re.match(r"assert\b|(?:\w+\.)*assert\w*\(|(?:async )?with .*(?:[rR]aises|warns)", head):
                given = _sources(node.test if isinstance(node, ast.Assert) else node, origins)
                found.update(f"{under}{head} {one}" for one in ("", *given))
            else:
                _bind(node, origins)
            is_guard = isinstance(node, ast.If | ast.Try | ast.While) or "suppress(" in head
            if isinstance(node, ast.For):
                found.update(_rows(node.iter, origins) if _CHECK.search(ast.unparse(node)) else ())
            for part in ("body", "orelse", "finalbody"):
                walk(getattr(node, part, ()), under + head * is_guard)
            if not isinstance(node, python.Definition) and any(
                isinstance(one, ast.Return | ast.Continue | ast.Break) for one in ast.walk(node)
            ):
                under += head

    for mark in function.decorator_list:
        if isinstance(mark, ast.Call) and "parametrize" in ast.unparse(mark.func) and len(mark.args) > 1:
            found.update(_rows(mark.args[1], origins))
    walk(function.body, "")
    return found


def _head(node: ast.stmt) -> str:
    return ast.unparse(ast.Assert(node.test) if isinstance(node, ast.Assert) else node).partition("\n")[0]


def _bind(node: ast.stmt, origins: Origins) -> None:
    """An import is no origin, so that code may move without a flag."""
    match node:
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value) | ast.AugAssign(value=value):
            made = _rows(value, origins)
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                is_whole = isinstance(target, ast.Name | ast.Tuple) and not isinstance(node, ast.AugAssign)
                for name in python.used_in(target):
                    origins[name] = made if is_whole else made | origins.get(name, {name})
        case ast.FunctionDef() | ast.AsyncFunctionDef():  # a fixture, a helper, or a stand-in for the code
            steps = node.body[bool(ast.get_docstring(node)) :]
            origins[node.name] = {*map(ast.unparse, steps)}.union(*(_sources(one, origins) for one in steps))
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name)))) if name in origins:
            origins[name] = origins[name] | {ast.unparse(node)}


def _rows(value: ast.expr, origins: Origins) -> set[str]:
    """A table row by row, so that it may grow."""
    return {*map(ast.unparse, getattr(value, "elts", None) or [value])} | _sources(value, origins)


def _sources(node: ast.AST, origins: Origins) -> set[str]:
    return {one for name in python.used_in(node) for one in origins.get(name, {name})}
