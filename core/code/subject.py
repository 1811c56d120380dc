"""What one coder's tests are about: the names, the modules that hold them, and where the tests go."""

import builtins
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from core.code.context import name_in, read_first
from core.code.crew import Crew
from core.code.paths import is_prose, is_test, module_of
from core.code.state import Part, Spec
from core.code.workshop import Outline


@dataclass(frozen=True)
class Subject:
    crew: Crew
    spec: Spec
    part: Part
    outlines: Sequence[Outline]  # of the part's commit

    async def is_covered(self) -> bool:
        code = {path for path in self.part.files if not is_prose(path) and not is_test(path)}
        if self.part.files and not code:
            return True
        stems = {PurePosixPath(path).stem for path in code}
        tests = [
            one
            for one in self.outlines
            if one.is_test and (code.intersection(one.imports) or any(stem in one.path for stem in stems))
        ]
        text = "\n".join((await read_first(self.crew, self.part.commit, tests)).values())
        return bool(text) and all(name in text for name in self.names)

    @property
    def names(self) -> list[str]:
        """Those of the spec's API that are this coder's."""
        signatures = (line for line in self.spec.api if re.search(r"\w\(|^(?:class )?\w+:?$", line))
        names = [
            name for name in map(name_in, signatures) if name.isidentifier() and name not in vars(builtins)
        ]
        return [name for name in dict.fromkeys(names) if not self.part.work or name in self.part.work]

    @property
    def test_path(self) -> str:
        if not (modules := [path for path in self.part.files if path.endswith(".py")]):
            return ""
        tests = [PurePosixPath(one.path) for one in self.outlines if one.is_test and one.path.endswith(".py")]
        name = f"test_{module_of(modules[0]).rpartition('.')[2]}.py"
        if self.crew.repository.is_self:  # where the existing tests cannot be touched
            name = f"{name.removesuffix('.py')}_{self.crew.record.label.lower()}.py"
        folders = Counter(one.parent for one in tests).most_common(1)
        usual = (folders[0][0] if folders else PurePosixPath("tests")) / name
        return str(next((one for one in tests if one.name == name), usual))

    def homes(self, files: Mapping[str, str | None] | None = None) -> dict[str, str]:
        """The module of each name under test, as far as it is known."""
        modules = [path for path in self.part.files if path.endswith(".py") and not is_test(path)]
        symbols = [
            (one.path, symbol) for one in self.outlines if one.path in modules for symbol in one.symbols
        ]
        defined = {name_in(symbol): path for path, symbol in symbols if not _is_method(symbol)}
        for path in modules:
            names = re.findall(r"^(?:async def|def|class) (\w+)", (files or {}).get(path) or "", re.MULTILINE)
            defined |= dict.fromkeys(names, path)
        methods = {
            name_in(line) for line in (*self.spec.api, *(one for _, one in symbols)) if _is_method(line)
        }
        planned = {name: modules[0] for name in self.names if len(modules) == 1 and name not in methods}
        return {name: module_of(path) for name, path in (planned | defined).items()}


def _is_method(signature: str) -> bool:
    return bool(re.search(r"^\s|\((?:self|cls)\b|\b[A-Z]\w*\.\w+\(", signature))
