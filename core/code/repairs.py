"""Mends what small models get wrong in tests, so that it tests the real code."""

import ast
import sys
from collections.abc import Mapping

from core.code.edits import python


def repaired_tests(text: str, homes: Mapping[str, str], old: str = "") -> str:
    """`homes` has the module of each name under test, a copy of which would make the tests vacuous.

    What the `old` text had is left alone.
    """
    if not python.parsed(text):
        return text
    lines, roots = text.split("\n"), {module.partition(".")[0] for module in homes.values()}
    for unit in reversed(python.units_of(text)):
        node = unit.node
        if unit.lines[0] in old.split("\n"):
            continue
        if isinstance(node, python.Definition) and node.name in homes and not node.decorator_list:
            del lines[unit.start : unit.end]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            root = (node.module or "").partition(".")[0]
            others = [one for one in node.names if one.asname or one.name not in homes]
            is_made_up = root not in sys.stdlib_module_names and root not in roots  # such as `your_module`
            if is_made_up and others != node.names:
                node.names = others
                lines[unit.start : unit.end] = [ast.unparse(node)] if others else []
    text = "\n".join(lines).strip("\n") + "\n"
    if not (tree := python.parsed(text)):
        return text
    unbound = sorted(python.used_in(tree) - _bound(tree))
    imports = [f"import {name}" for name in unbound if name in ("pytest", "unittest", "math", "re")]
    imports += [f"from {homes[name]} import {name}" for name in unbound if name in homes]
    return python.merged(text, "\n".join(imports)) if imports else text


def _bound(tree: ast.Module) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, python.Import):
            names |= python.bound_by(node)
        elif isinstance(node, python.Definition):
            names.add(node.name)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names
