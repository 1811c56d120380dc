"""The tasks, and how a solution is scored. Each is one TOML file, so that no tool takes it for our code."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from adapters.code.git import Git, git_version
from core.code.workshop import Repository
from core.texts import Refusal

_FOLDER = Path(__file__).parent.with_name("samples") / "code"
_HIDDEN = "hidden/test_hidden.py"
# The solution's own tests and pytest settings must neither add to the score nor spoil it.
_PYTEST_INI = "[pytest]\ntestpaths = hidden\npythonpath = .\naddopts = --noconftest\n"


@dataclass(frozen=True)
class Task:
    name: str
    request: str
    files: Mapping[str, str]
    hidden: str  # tests, each of which fails on `files`

    @property
    def tests(self) -> list[str]:
        return re.findall(r"^def (test_\w+)", self.hidden, re.MULTILINE)

    def lay_out(self, folder: Path) -> None:
        """As a new repository, which holds nothing of the hidden tests."""
        git_version()
        for path, text in self.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
        Git(folder)("init", "--quiet", "--initial-branch=main", "--template=")
        git = Git(folder).for_files()
        git("add", "--force", ".")
        git("commit", "--quiet", "--message=Start")

    async def passed(self, repository: Repository, commit: str) -> int:
        """How many hidden tests pass on it, in the sandbox."""
        report = await repository.test("hidden", commit, {_HIDDEN: self.hidden, "pytest.ini": _PYTEST_INI})
        return sum(f"{_HIDDEN}::{test}" in report.passed for test in self.tests)


def tasks(names: Sequence[str] = ()) -> list[Task]:
    """All, if none is named."""
    files = {file.stem: file for file in sorted(_FOLDER.glob("*.toml"))}
    for name in names:
        if name not in files:
            raise Refusal("eval-no-task", name=name, known=", ".join(files))
    return [
        Task(name, **tomllib.loads(files[name].read_text("utf-8"))) for name in dict.fromkeys(names or files)
    ]
