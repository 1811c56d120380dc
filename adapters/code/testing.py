"""Runs a worktree's tests in the sandbox, and decides whether they are green."""

import asyncio
import json
import re
import sys
import tempfile
import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from adapters.sandbox.terms import MEGABYTE, WORK, Command, Limits, Result, Sandbox
from core.code.workshop import Outcome, Report
from core.texts import Phrase, Refusal

LONGEST_OUTPUT = 12_000
LARGEST_RECORD = 64 * MEGABYTE
NOTHING_COLLECTED = 5  # pytest's status, and unittest's

_TOOLS = "/sandbox-tools"
_WITNESS = f"{_TOOLS}/chancery_witness.py"
# LangSmith comes with Chancery's own interpreter, and its plugin takes a second to import.
_OPTIONS = ("-q", "--tb=short", "--color=no", "--continue-on-collection-errors", "-p", "no:langsmith_plugin")


@dataclass(frozen=True)
class Bench:
    """How a repository is tested."""

    sandbox: Sandbox
    limits: Limits = field(default_factory=Limits)
    command: str = ""  # for a shell; pytest if empty
    python: Path | None = None
    readable: Sequence[Path] = ()


class Tester:
    def __init__(self, bench: Bench, name: str, repository: Path) -> None:
        self._bench, self._name, self._repository = bench, name, repository
        self._is_ready = False

    async def ready(self) -> None:
        if self._is_ready:
            return
        await self._bench.sandbox.name()
        if not self._bench.command:
            probe = "import importlib.util as u, sys; sys.exit(not u.find_spec('pytest'))"
            with tempfile.TemporaryDirectory() as folder:
                command = replace(await self._command(Path(folder), {}, "-c", probe), frozen=())
                tried = await self._bench.sandbox.run(replace(command, limits=Limits(seconds=60)))
            python = command.arguments[0]
            if tried.status and (said := tried.output.strip()):
                raise Refusal("workshop-bad-python", name=self._name, python=python, cause=said[-300:])
            if tried.status:
                raise Refusal("workshop-no-pytest", name=self._name, python=python)
        self._is_ready = True

    async def run(self, folder: Path, *, strictly: bool = False) -> Report:
        """Strictly, every Python file must compile first, and no test may be skipped."""
        bench, record = self._bench, f".chancery-{uuid.uuid4().hex}"
        environment = {"CHANCERY_WITNESS": f"{WORK}/{record}", "CI": "1"}
        result = None
        if strictly:
            result = await bench.sandbox.run(await self._command(folder, environment, _WITNESS, "--compile"))
        if not result or not result.status:
            command = await self._command(folder, environment, _WITNESS, *_OPTIONS)
            if bench.command:
                environment["PYTEST_PLUGINS"] = "chancery_witness"
                environment["PYTHONPATH"] = f"{_TOOLS}:{WORK}:{WORK}/src"
                command = replace(command, arguments=["sh", "-c", bench.command], environment=environment)
            result = await bench.sandbox.run(command)
        return _report(result, await asyncio.to_thread(_events, folder / record), bench.command, strictly)

    async def _command(self, folder: Path, environment: Mapping[str, str], *arguments: str) -> Command:
        bench = self._bench
        python = bench.python or self._usual_python()
        if await bench.sandbox.name() == "Docker":
            python = bench.python or Path("python3")  # the image's
        return Command(
            [str(python), *arguments],
            folder,
            bench.limits,
            environment,
            readable={_TOOLS: Path(__file__).with_name("witness")}
            | {str(path): path for path in bench.readable},
            frozen=[".git"],
            hidden=[self._repository],
            python=python,
        )

    def _usual_python(self) -> Path:
        own = (self._repository / name / "bin" / "python" for name in (".venv", "venv"))
        return next(filter(Path.exists, own), Path(sys.executable))


def _events(record: Path) -> dict[str, list[str]]:
    """The tests could have put anything in the record's place, such as a link or a pipe."""
    events: dict[str, list[str]] = defaultdict(list)
    with suppress(OSError, ValueError, TypeError, RecursionError):
        if not record.is_symlink() and record.is_file() and record.stat().st_size < LARGEST_RECORD:
            for line in record.read_bytes().splitlines():
                event, value = json.loads(line)
                events[event].append(str(value).replace("\0", "").encode(errors="replace").decode())
    return events


def _report(result: Result, events: dict[str, list[str]], command: str, strictly: bool) -> Report:
    failed = dict.fromkeys(events["failed"])
    passed = dict.fromkeys(test for test in events["passed"] if test not in failed)
    left = (*events["skipped"], *events["collected"])  # a test may be dropped without a word
    skipped = dict.fromkeys(test for test in left if test not in failed and test not in passed)
    outcome, remark = _verdict(result, events, command)
    if strictly and skipped and outcome in (Outcome.GREEN, Outcome.NO_TESTS):
        outcome, remark = Outcome.RED, Phrase("workshop-tests-skipped", tests=", ".join(list(skipped)[:10]))
    output = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", result.output).replace(f"{WORK}/", "").strip()
    if len(output) > LONGEST_OUTPUT:
        output = f"{output[: LONGEST_OUTPUT // 2]}\n[...]\n{output[-LONGEST_OUTPUT // 2 :]}"
    if remark:
        output = f"{output}\n{remark.plain()}".strip()
    return Report(outcome, tuple(passed), tuple(failed), tuple(skipped), output, result.seconds)


def _verdict(result: Result, events: dict[str, list[str]], command: str) -> tuple[Outcome, Phrase | None]:
    """A status of 0 alone proves little: the code under test can exit with it."""
    cut_short = Outcome.RED, Phrase("workshop-tests-cut-short")
    if result.exceeded:
        return Outcome.OVER_LIMIT, Phrase("workshop-tests-over", limit=result.exceeded.value)
    if events["failed"]:
        return Outcome.RED, None
    if events["started"] or not command:
        expected = sum(int(count) for count in events["finished"] if count.isdecimal())
        if len(events["finished"]) < max(1, len(events["started"])):
            return (Outcome.RED, None) if result.status else cut_short
        if len(events["passed"]) + len(events["skipped"]) < expected:
            return cut_short
        ran = bool(events["passed"])
    elif re.search(r"\bunittest\b", command):
        if not (count := re.search(r"^Ran (\d+) tests? in ", result.output, re.MULTILINE)):
            return (Outcome.RED, None) if result.status else cut_short
        ran = count[1] != "0" and f"OK (skipped={count[1]})" not in result.output
    else:
        ran = True
    if not ran and result.status in (0, NOTHING_COLLECTED):
        return Outcome.NO_TESTS, None
    return Outcome.RED if result.status else Outcome.GREEN, None
