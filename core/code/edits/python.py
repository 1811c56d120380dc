"""Edits to Python by name: a definition takes the place of its namesake, and all else stays."""

import ast
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.code.edits.lines import Misfit, elides, indent_of, is_elision, reindented, spliced

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Import = ast.Import | ast.ImportFrom
_DOCSTRING, _MAIN = "<docstring>", "<main>"


@dataclass(frozen=True)
class Unit:
    """One statement of a module or a class."""

    node: ast.stmt
    name: str  # empty for one that defines nothing
    start: int
    end: int
    source: Sequence[str]  # the whole text's lines

    @property
    def lines(self) -> list[str]:
        return list(self.source[self.start : self.end])

    @property
    def key(self) -> str:
        return self.name or ast.dump(self.node)

    @property
    def members(self) -> list["Unit"]:
        is_block = isinstance(self.node, ast.ClassDef) and self.node.body[0].lineno > self.node.lineno
        return _units(self.node.body, self.source) if is_block and isinstance(self.node, ast.ClassDef) else []


def parsed(text: str) -> ast.Module | None:
    try:
        return _parse(text)
    except Misfit:
        return None


def units_of(text: str) -> list[Unit]:
    """Raises Misfit if it is not Python."""
    return _units(_parse(text).body, text.split("\n"))


def sound(text: str, *, cut: bool = False) -> str:
    """A block made to parse: out of its indent, and without the definition that it was cut off in."""
    lines = textwrap.dedent(text).split("\n")
    if cut:
        while lines and not parsed("\n".join(lines)):
            lines.pop()
        whole = units_of("\n".join(lines))[:-1]
        if not whole:
            raise Misfit("the answer was cut off; give only the functions that change")
        return "\n".join(lines[: whole[-1].end]) + "\n"
    filled = [
        f"{indent_of(line)}...  {line.strip()}" if is_elision(line) and line.lstrip()[0] == "#" else line
        for line in lines
    ]
    for attempt in (lines, filled):
        if parsed("\n".join(attempt)):
            return "\n".join(attempt)
    _parse("\n".join(lines))
    return text


def merged(old: str, new: str) -> str:
    if _is_whole(old, new):
        return new
    given = units_of(new)
    for at, unit in enumerate(given):
        if not _is_filler(unit):
            old = _put(old, _home(old, unit), unit, given[at + 1 :])
    return old.rstrip("\n") + "\n"


def without(text: str, name: str) -> str:
    *owners, last = name.split(".")
    found = [unit for unit in _scope(text, owners) if unit.name == last]
    if not found:
        raise Misfit(f"there is no {name} to delete")
    lines, end = text.split("\n"), found[-1].end
    while end < len(lines) - 1 and not lines[end].strip():
        end += 1
    return "\n".join([*lines[: found[-1].start], *lines[end:]]).rstrip("\n") + "\n"


def bound_by(node: Import) -> set[str]:
    return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}


def used_in(node: ast.AST) -> set[str]:
    return {one.id for one in ast.walk(node) if isinstance(one, ast.Name)}


def _parse(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        raise Misfit(f"it is not valid Python: {error.msg}: {(error.text or '').strip()[:100]}") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise Misfit("it is not valid Python") from error


def _units(body: Sequence[ast.stmt], lines: Sequence[str]) -> list[Unit]:
    units = []
    for node in body:
        start = min(one.lineno for one in (node, *getattr(node, "decorator_list", ()))) - 1
        end = node.end_lineno or node.lineno
        for at in range(end, len(lines)):  # the comments that close its body
            if lines[at].strip():
                if not lines[at].lstrip().startswith("#") or len(indent_of(lines[at])) <= node.col_offset:
                    break
                end = at + 1
        units.append(Unit(node, _name(node, node is body[0]), start, end, lines))
    return units


def _name(node: ast.stmt, is_first: bool) -> str:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            marks = [ast.unparse(one) for one in node.decorator_list]
            if node.name == "_" or any(mark.endswith("overload") for mark in marks):
                return f"{node.name}({ast.unparse(node.args)})"
            return next((mark for mark in marks if mark.startswith(f"{node.name}.")), node.name)
        case ast.ClassDef():
            return node.name
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            return ast.unparse(target)
        case ast.Expr(value=ast.Constant(value=str())) if is_first:
            return _DOCSTRING
        case ast.If() if "__name__" in used_in(node.test):
            return _MAIN
    return ""


def _is_filler(unit: Unit) -> bool:
    """An elision, or a demonstration that would run at every import."""
    match unit.node:
        case ast.Pass() | ast.Assert() | ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            return True
        case ast.Expr(value=ast.Constant()):
            return unit.name != _DOCSTRING
    return False


def _is_stub(node: ast.stmt) -> bool:
    return isinstance(node, Function) and all(
        isinstance(one, ast.Pass) or (isinstance(one, ast.Expr) and isinstance(one.value, ast.Constant))
        for one in node.body
    )


def _names(units: Sequence[Unit], owner: str = "") -> Iterator[str]:
    for unit in units:
        if unit.name and not _is_stub(unit.node):
            yield owner + unit.name
            yield from _names(unit.members, f"{owner}{unit.name}.")


def _is_whole(old: str, new: str) -> bool:
    """Whether taking the new text as it is would lose nothing by omission."""
    before, after, used = units_of(old), units_of(new), used_in(_parse(new))

    def imported(units: Sequence[Unit]) -> set[str]:
        return {name for unit in units if isinstance(unit.node, Import) for name in bound_by(unit.node)}

    def loose(units: Sequence[Unit]) -> int:
        return sum(not unit.name and not isinstance(unit.node, Import) for unit in units)

    obsolete = used_in(_parse(old)) - used
    return (
        not elides(old.split("\n"), new.split("\n"))
        and set(_names(before)) <= set(_names(after))
        and imported(before) - imported(after) <= obsolete
        and loose(after) >= loose(before)
        and (not old.startswith("#") or old.partition("\n")[0] in new)
    )


def _scope(text: str, owners: Sequence[str]) -> list[Unit]:
    units = units_of(text)
    for owner in owners:
        units = next((unit.members for unit in units if unit.name == owner), [])
    return units


def _home(text: str, unit: Unit) -> list[str]:
    """The class of a method that came without one."""
    if not isinstance(unit.node, Function) or [one.arg for one in unit.node.args.args[:1]] not in (
        ["self"],
        ["cls"],
    ):
        return []
    classes = [one for one in units_of(text) if one.members]
    having = [one for one in classes if any(member.name == unit.name for member in one.members)]
    if len(found := having or classes) != 1:
        raise Misfit(f"put the method {unit.name} inside its class")
    return [found[0].name]


def _put(text: str, owners: Sequence[str], unit: Unit, later: Sequence[Unit]) -> str:
    lines, scope = text.split("\n"), _scope(text, owners)
    by_key = {one.key: one for one in scope}
    given = reindented(unit.lines, indent_of(unit.lines[0]), indent_of(scope[0].lines[0]) if scope else "")
    if isinstance(unit.node, Import):
        return _with_import(lines, scope, unit.node, given)
    if not (old := by_key.get(unit.key)):
        gap = [""] * ((1 if owners else 2) if isinstance(unit.node, Definition) else 0)
        following = (by_key.get(one.name) for one in later if not isinstance(one.node, Import))
        if unit.name == _DOCSTRING and scope:
            lines[scope[0].start : scope[0].start] = [*given, ""]
        elif anchor := next(filter(None, following), by_key.get(_MAIN)):
            lines[anchor.start : anchor.start] = [*given, *gap]
        else:
            end = scope[-1].end if scope else len(lines)
            lines[end:end] = [*gap, *given]
    elif old.members and isinstance(unit.node, ast.ClassDef):
        return _with_class(lines, [*owners, unit.name], old, unit)
    elif not _is_stub(unit.node):
        if (
            isinstance(old.node, Definition)
            and isinstance(unit.node, Definition)
            and not unit.node.decorator_list
        ):
            given = [*lines[old.start : old.node.lineno - 1], *given]
        lines[old.start : old.end] = spliced(old.lines, given) if elides(old.lines, given) else given
    return "\n".join(lines)


def _with_class(lines: list[str], owners: Sequence[str], old: Unit, unit: Unit) -> str:
    members = unit.members
    if members and (getattr(unit.node, "bases", None) or getattr(unit.node, "decorator_list", None)):
        start = old.start if unit.start < unit.node.lineno - 1 else old.node.lineno - 1
        if lines[old.node.lineno - 1].rstrip().endswith(":") and unit.source[unit.node.lineno - 1].endswith(
            ":"
        ):
            head = unit.source[unit.start : unit.node.lineno]
            lines[start : old.node.lineno] = reindented(head, indent_of(head[0]), indent_of(old.lines[0]))
    text = "\n".join(lines)
    for at, member in enumerate(members):
        if not _is_filler(member):
            text = _put(text, owners, member, members[at + 1 :])
    return text


def _with_import(lines: list[str], scope: Sequence[Unit], node: Import, given: list[str]) -> str:
    imports = [(unit, unit.node) for unit in scope if isinstance(unit.node, Import)]
    for unit, old in imports:
        if ast.dump(old) == ast.dump(node):
            return "\n".join(lines)
        both = isinstance(old, ast.ImportFrom) and isinstance(node, ast.ImportFrom)
        if both and all(getattr(old, part) == getattr(node, part) for part in ("module", "level")):
            if added := [one for one in node.names if (one.asname or one.name) not in bound_by(old)]:
                old.names += added
                lines[unit.start : unit.end] = [indent_of(unit.lines[0]) + ast.unparse(old)]
            return "\n".join(lines)
    leading = [unit for unit in scope[:1] if unit.name == _DOCSTRING]
    if getattr(node, "module", "") != "__future__":
        for unit in scope[len(leading) :]:
            if not isinstance(unit.node, Import):
                break
            leading.append(unit)
    if leading:
        lines[leading[-1].end : leading[-1].end] = ["", *given] if leading[-1].name else given
    else:
        at = scope[0].start if scope else 0
        lines[at:at] = [*given, "", ""]
    return "\n".join(lines)
