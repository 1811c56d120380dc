"""A pytest plugin that notes what became of each test; as a program, it runs pytest.

It runs in the sandbox under the repository's interpreter, so it imports nothing of Chancery's.
"""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from typing import Any

# Taken away, so that a pytest which these tests start does not write there too.
_RECORD = os.environ.pop("CHANCERY_WITNESS", "")
_open = open  # tests may replace the built-in


def _note(event: str, value: object = "") -> None:
    if _RECORD:
        with _open(_RECORD, "a", encoding="utf-8") as record:
            record.write(json.dumps([event, value]) + "\n")


def pytest_itemcollected(item: Any) -> None:
    _note("collected", item.nodeid)


def pytest_collectreport(report: Any) -> None:
    if not report.passed:
        _note(report.outcome, report.nodeid)


def pytest_runtest_logreport(report: Any) -> None:
    if report.when == "call" or not report.passed:
        _note(report.outcome, report.nodeid)


def pytest_sessionfinish(session: Any) -> None:
    _note("finished", session.testscollected)


def _compiles() -> bool:
    fine = True
    for path in sorted(Path().rglob("*.py")):
        try:
            if path.is_file():
                compile(path.read_bytes(), str(path), "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            print(f"{path} does not compile: {error}")
            _note("failed", str(path))
            fine = False
    return fine


def _run_pytest() -> int:
    import pytest  # before the repository is on the path, where it could have a pytest.py

    # What plugins say about their own settings would only take a model's attention.
    quiet = ["-W", "ignore::pytest.PytestDeprecationWarning"]
    roots = [str(root) for root in (Path.cwd(), Path.cwd() / "src") if root.is_dir()]
    sys.path[:0] = roots
    os.environ["PYTHONPATH"] = os.pathsep.join(roots)
    return int(pytest.main([*quiet, *sys.argv[1:]], plugins=[sys.modules[__name__]]))


if __name__ == "__main__" and sys.argv[1:] == ["--compile"]:
    sys.exit(not _compiles())
_note("started")
if __name__ == "__main__":
    sys.exit(_run_pytest())
