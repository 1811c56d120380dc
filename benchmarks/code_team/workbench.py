"""What the team's rivals work with: its own prompts, answer limits, edit parser, repository and sandbox."""

import re

from pydantic import ValidationError

from core.code import edits
from core.code.architect import LONGEST_LINE, _Spec
from core.code.coder import _ANSWER, _Answers
from core.code.context import name_in, named_in, ranked, read_first, shown, widest_diff
from core.code.edit_format import edit_format
from core.code.paths import is_test, module_of
from core.code.prompt import fenced, prompts, request
from core.code.repairs import repaired_tests
from core.code.reviewer import _Findings
from core.code.state import Spec
from core.code.workshop import Outcome
from core.model.structured import schema_of
from core.model.window import Window
from core.texts import Refusal


class Workbench:
    """A `…_brief` is one call's prompt and limits. A `take_…` acts on the answer."""

    def __init__(self, task, repository, start, window, meter):
        self.start = self._before = self.commit = start
        self.green, self.rounds = None, 0
        self._task, self._repository, self._meter = task, repository, meter
        self._window = Window("", window)
        self._opening, self._api = f"Request: {task.request}", ()
        self._findings, self._problems, self._said, self._report = [], [], "", None
        self._modules = [path for path in task.files if not is_test(path)]
        self._tests = next(filter(is_test, task.files), f"tests/test_{self._modules[0]}")

    async def spec_brief(self):
        schema = schema_of(_Spec)
        for name in ("api", "tests", "acceptance"):
            schema["properties"][name]["items"]["maxLength"] = LONGEST_LINE
        schema["properties"]["parts"]["items"]["properties"]["files"]["items"]["maxLength"] = (
            LONGEST_LINE // 2
        )
        return self._brief(await self._files(), prompts("spec", language="English"), 5, schema)

    async def take_spec(self, answer):
        """Whether it is one."""
        try:
            parts = _Spec.model_validate_json(answer).model_dump(exclude={"parts"})
        except ValidationError:
            return False
        spec = Spec(request=self._task.request, **parts)
        self._opening, self._api = spec.text, spec.api
        return not spec.missing

    async def tests_brief(self):
        """None if the repository's own tests cover the work."""
        tests = self._task.files.get(self._tests)
        if tests and all(name_in(line) in tests for line in self._api):
            return None
        task = prompts("tests", where=f"Use pytest, in {self._tests}.", scope="")
        return self._brief(await self._files(), task, 8)

    async def take_tests(self, answer):
        await self._apply(answer, [self._tests], only_tests=True)
        self._before = self.commit

    async def code_brief(self, alone=False):
        """An agent that is alone writes the tests too, and sees its files rather than its diff."""
        about = "\n".join([self._opening, *self._findings])
        form = edit_format(await self._repository.map(self.commit), self._modules, about)
        again = prompts("again", problems="; ".join(self._problems)[:400]) + "\n\n" if self._problems else ""
        if not self._findings:
            files = " and ".join(self._modules) + (f", with tests in {self._tests}," if alone else "")
            return self._brief(
                await self._files(),
                again + prompts("write", format=form, work=self._task.request, files=files),
                4,
            )
        told = self._numbered()
        if self._report and self._report.outcome is not Outcome.GREEN:
            told += f"\n\nTest output:\n{self._output()}"
        work = await self._files() if alone or self.commit == self.start else await self._diff(self.start)
        return self._brief(
            lambda room: f"{work(room - self._window.count(told))}\n\n{told}",
            again + prompts("mend", format=form, language="English"),
            4,
            temperature=0.2 + 0.15 * self.rounds,
        )

    async def take_code(self, answer):
        """Whether every edit was made. If not, the coder is asked once more."""
        self._problems = await self._apply(answer, [*self._modules, self._tests])
        self._said = answer
        if self.commit == self._before and not self._problems and not _ANSWER.search(answer):
            self._problems = ["it changed no file"]
        return not self._problems

    async def answers_brief(self):
        """None if the coder has answered the findings, or changed nothing."""
        if self.commit == self._before or len(_ANSWER.findall(self._said)) >= len(self._findings):
            return None
        diff, task = (
            await self._diff(self._before),
            prompts("answers", count=len(self._findings), language="English"),
        )
        return self._brief(
            lambda room: f"{diff(room // 2)}\n\n{self._numbered()}", task, 8, schema_of(_Answers)
        )

    async def test(self):
        """Ends the coder's round. Whether there is something to review: a first failure speaks for itself."""
        problems, self._problems, self.rounds = self._problems, [], self.rounds + 1
        if self.commit == self._before:
            self._findings = list(dict.fromkeys(self._findings + problems)) or ["Nothing was changed."]
            return False
        self._before, self._findings = self.commit, problems
        self._report = await self._repository.test("work", self.commit)
        if self._report.outcome is Outcome.GREEN:
            self.green = self.commit
        else:
            self._findings.append(
                f"The tests do not pass: {', '.join(self._report.failed) or 'there are none'}"
            )
        return self.green == self.commit or self.rounds > 1

    async def review_brief(self):
        report, diff = self._report, await self._diff(self.start)
        told = (
            f"Test report: {report.outcome.value}; {len(report.passed)} passed, {len(report.failed)} failed."
        )
        told += "" if report.outcome is Outcome.GREEN else f"\n{self._output()}"
        return self._brief(
            lambda room: f"{diff(room - self._window.count(told))}\n\n{told}",
            prompts("review", language="English"),
            8,
            schema_of(_Findings),
        )

    async def take_review(self, answer):
        try:
            found = _Findings.model_validate_json(answer).findings
        except ValidationError:
            self._findings.append("The review was unreadable.")
        else:
            self._findings += [one.problem for one in found if one.severity != "minor" and one.problem]

    async def is_approved(self):
        return self.green == self.commit and not self._findings

    def _brief(self, material, task, share, schema=None, temperature=0.2):
        made = request(self._window, self._opening, material, task, answer=self._window.size // share)
        system, user = (message.text for message in made.messages)
        return {
            "system": system,
            "user": user,
            "limit": made.max_tokens,
            "temperature": temperature,
            "schema": schema,
        }

    async def _files(self):
        outlines = ranked(await self._repository.map(self.commit), self._opening)
        texts = await read_first(self._repository, self.commit, outlines)
        needed = named_in(self._task.request, outlines)
        return lambda room: shown(self._window, room, outlines, texts, self._opening, needed)

    def _numbered(self):
        return "Findings:\n" + "\n".join(f"{n}. {one}" for n, one in enumerate(self._findings, 1))

    def _output(self):
        return fenced(self._window.clip(self._report.output, self._window.size // 8))

    async def _diff(self, since):
        changes = (await self._repository.diff(since, self.commit)).changes
        return lambda room: "Diff:\n" + fenced(widest_diff(self._window, room - 20, changes), "", "diff")

    async def _apply(self, answer, likely, only_tests=False):
        """Returns what could not be done."""
        repository, outlines = self._repository, await self._repository.map(self.commit)
        applied = await edits.apply(
            answer,
            lambda path: repository.read(self.commit, path),
            {one.path for one in outlines},
            likely,
            cut_off=self._meter.calls[-1].cut_off,
            base=lambda path: repository.read(self.start, path),
        )
        files = {path: text for path, text in applied.files.items() if is_test(path) or not only_tests}
        if files.get(self._tests) and self._tests not in self._task.files:
            homes = dict.fromkeys(re.findall(r"(\w+)\(", self._task.request), module_of(self._modules[0]))
            files[self._tests] = repaired_tests(files[self._tests], homes)
        try:
            self.commit = (
                await repository.commit("work", self.commit, files, "Work") if files else self.commit
            )
        except Refusal as refusal:
            return [str(refusal)]
        return applied.problems
