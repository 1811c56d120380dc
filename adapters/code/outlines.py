"""A repository's map: its files, what each defines, and which of the others it imports."""

import ast
import posixpath
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from adapters.code.objects import Entry, Objects
from core.code.workshop import Outline

MOST_SYMBOLS, LONGEST_SYMBOL, BATCH = 200, 200, 500

_SCRIPTS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx")
_SOURCES = (
    ".py",
    ".pyi",
    *_SCRIPTS,
    ".go",
    ".rs",
    ".java",
    ".kt",
    ".cs",
    ".rb",
    ".php",
    ".swift",
    ".c",
    ".h",
)
_TEST = re.compile(
    r"(^|/)(tests?|__tests__)/|(^|/)(test_[^/]*|tests?\.py|conftest\.py)$|[._](test|spec)\.\w+$|Tests?\.\w+$"
)
_DEFINITION = re.compile(
    r"^[ \t]{0,4}((?:(?:export|default|pub|public|abstract|final|static|async) ){0,4}"
    r"(?:def|class|function|func|fn|interface|struct|enum|trait|type|module) [^\n{]{1,200}"
    r"|export (?:const|let) \w{1,100})",
    re.MULTILINE,
)
_RELATIVE = re.compile(
    r"""(?:from |import |require\()["'](\.[^"'\n]{1,200})["']|#include "([^"\n]{1,200})\""""
)

warnings.filterwarnings("ignore", module="<outline>")  # about the style of someone else's code


@dataclass(frozen=True)
class _Facts:
    symbols: tuple[str, ...] = ()
    modules: tuple[tuple[int, str, str], ...] = ()  # leading dots, module, the name taken from it
    files: tuple[str, ...] = ()  # relative to its folder


class Mapper:
    """Remembers the last commit's files, so that the next map reads only what changed."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, bool], _Facts] = {}

    def map(self, objects: Objects, commit: str) -> list[Outline]:
        entries = {
            path: entry
            for path, entry in objects.entries(commit).items()
            if entry.is_file and path.isprintable()
        }
        keys = {
            path: (entry.blob, path.endswith((".py", ".pyi")))
            for path, entry in entries.items()
            if path.endswith(_SOURCES)
        }
        earlier = self._known
        known = {key: earlier[key] for key in keys.values() if key in earlier}
        new = [path for path, key in keys.items() if key not in known]
        for start in range(0, len(new), BATCH):
            paths = new[start : start + BATCH]
            texts = objects.texts(entries[path] for path in paths)
            for blob, is_python in {keys[path] for path in paths}:
                known[blob, is_python] = (_python if is_python else _other)(texts.get(blob, ""))
        self._known = known
        index, outlines = _Index(entries), []
        for path, entry in entries.items():
            facts = known[keys[path]] if path in keys else _Facts()
            imports = tuple(sorted(set(index.imports(path, facts)) - {path}))
            outlines.append(Outline(path, entry.size, facts.symbols, imports, is_test(path)))
        return outlines


def is_test(path: str) -> bool:
    return bool(_TEST.search(path))


class _Index:
    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self._paths = entries.keys()
        self._roots: dict[str, list[str]] = defaultdict(list)  # by top package, such as "src" for src/shop/
        for path in entries:
            package, name = posixpath.split(path)
            root = posixpath.dirname(package)
            if name == "__init__.py" and posixpath.join(root, name) not in entries:
                self._roots[posixpath.basename(package)].append(root)

    def imports(self, path: str, facts: _Facts) -> Iterator[str]:
        folder = posixpath.dirname(path)
        for dots, module, name in facts.modules:
            if dots:
                roots = [posixpath.join(folder, *[".."] * (dots - 1))]
            else:
                beside = [] if posixpath.join(folder, "__init__.py") in self._paths else [folder]
                roots = ["", *beside, "src", *self._roots.get(module.partition(".")[0], ())]
            stems = (posixpath.join(root, *module.split("."), last) for root in roots for last in (name, ""))
            yield from self._first(stems, (".py", "/__init__.py"))
        for file in facts.files:
            stem = posixpath.join(folder, file)
            endings = ("", *_SCRIPTS, *(f"/index{ending}" for ending in _SCRIPTS))
            yield from self._first((stem, stem.removesuffix(".js")), endings)

    def _first(self, stems: Iterable[str], endings: tuple[str, ...]) -> list[str]:
        for stem in map(posixpath.normpath, stems):
            for ending in endings:
                if stem + ending in self._paths:
                    return [stem + ending]
        return []


def _python(text: str) -> _Facts:
    try:
        tree = ast.parse(text.removeprefix("\ufeff"), "<outline>")
        symbols = _bounded(_symbols(tree.body))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _other(text)
    modules: list[tuple[int, str, str]] = []
    nodes: list[ast.AST] = [tree]
    while nodes:  # statements only: expressions are most of a tree, and import nothing
        node = nodes.pop()
        if isinstance(node, ast.Import):
            modules += [(0, alias.name, "") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules += [(node.level, node.module or "", alias.name) for alias in node.names]
        for part in ("body", "orelse", "finalbody", "handlers", "cases"):
            nodes += getattr(node, part, ())
    return _Facts(symbols, tuple(modules))


def _symbols(body: list[ast.stmt], owner: str = "") -> Iterator[str]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            word = "def" if isinstance(node, ast.FunctionDef) else "async def"
            returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
            yield f"{word} {owner}{node.name}({ast.unparse(node.args)}){returns}"
        elif isinstance(node, ast.ClassDef):
            bases = ", ".join(map(ast.unparse, node.bases))
            yield f"class {owner}{node.name}" + (bases and f"({bases})")
            yield from _symbols(node.body, f"{owner}{node.name}.")
        elif isinstance(node, ast.Assign | ast.AnnAssign) and not owner:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from (one.id for one in targets if isinstance(one, ast.Name) and one.id.isupper())
        elif isinstance(node, ast.If | ast.Try):
            yield from _symbols(node.body, owner)


def _other(text: str) -> _Facts:
    symbols = (found.strip().rstrip(":;= ") for found in _DEFINITION.findall(text))
    return _Facts(
        _bounded(symbols), files=tuple(script or header for script, header in _RELATIVE.findall(text))
    )


def _bounded(symbols: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(symbol[:LONGEST_SYMBOL] for symbol in symbols))[:MOST_SYMBOLS]
