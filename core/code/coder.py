"""The Coder: tests first where there are none, then the code, then an answer to each finding."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from core.code import edits
from core.code.context import named_in, ranked, read_first, shown, widest_diff
from core.code.crew import Crew, Halt
from core.code.edit_format import edit_format
from core.code.edits.reading import prose_of
from core.code.paths import is_test
from core.code.prompt import fenced, prompts, request
from core.code.repairs import repaired_tests
from core.code.state import Finding, Part, Spec
from core.code.subject import Subject
from core.code.workshop import Outcome
from core.model.caller import Composer
from core.model.port import Answer, Request
from core.model.prompts import LANGUAGE_NAMES
from core.model.roles import Agent
from core.model.structured import Form, Malformed, bounded, structured
from core.model.window import Window
from core.review_loop import in_round
from core.richtext import excerpt
from core.texts import Phrase, Refusal

LONGEST_REASON = 300
_ANSWER = re.compile(
    r"^\W*(?:finding\s*)?(\d{1,3})\W+(?:(fixed|исправлено)|disagree|не согласен)\W+(?!(?:how|why)\W*$)(\w.*)",
    re.IGNORECASE | re.MULTILINE,
)
Material = Callable[[Window, int], str]


class _Answer(Form):
    verdict: Literal["fixed", "disagree"]
    reason: str = bounded(maxLength=LONGEST_REASON)


class _Answers(Form):
    answers: list[_Answer] = bounded(maxItems=12)


@dataclass(frozen=True)
class Written:
    commit: str
    problems: Sequence[str] = ()  # with edits that could not be made
    answered: Sequence[Finding] = ()


@dataclass(frozen=True)
class Coder:
    crew: Crew
    spec: Spec
    part: Part

    async def write_tests(self) -> str:
        """The commit with them, or the same one if the repository's own tests cover the work."""
        part, subject = self.part, await self._subject()
        if await subject.is_covered():
            return part.commit
        path, homes = subject.test_path, subject.homes()
        imports = "; ".join(f"from {homes[name]} import {name}" for name in subject.names if name in homes)
        where = f"Use pytest, in {path}." if path else "Follow the repository's way of testing."
        where += f" Begin with: {imports}." if imports else ""
        task = prompts(
            "tests", where=where, scope=f" that concerns {', '.join(part.files)}" if part.work else ""
        )
        doing = self._doing("code-writing-tests")
        written, _ = await self._edit(await self._files(), task, doing, only_tests=True)
        return written.commit

    async def write(self) -> Written:
        part = self.part
        # The work is said again after the files, since the model is told to do what the last paragraph asks.
        work = f"{part.work.rstrip('.')}. Others do the rest of the spec." if part.work else self.spec.request
        files = " and ".join(part.files) or "the change"
        task = prompts("write", format=await self._format(), work=work, files=files)
        return (
            await self._edit(await self._files(), task, self._doing("code-writing"), expected=part.files)
        )[0]

    async def mend(self) -> Written:
        """It is given the spec, its last diff and the findings, and nothing that was said before."""
        part = self.part
        changes = await self.crew.changes(part.base, part.commit)
        report = await self.crew.report(part.commit)
        touched = {change.path for change in changes}
        outlines = await self.crew.map(part.commit)
        named = named_in("\n".join(one.problem for one in part.findings if one.by != "check"), outlines)
        needed = [path for path in (*named, *part.files) if path not in touched]  # no diff shows these
        texts = await read_first(self.crew, part.commit, [one for one in outlines if one.path in needed])

        def material(window: Window, room: int) -> str:
            findings = _numbered(window, room // 3, part.findings)
            if report and report.outcome is not Outcome.GREEN:
                findings += "\n\nTest output:\n" + fenced(window.clip(report.output, room // 4))
            room -= window.count(findings) + 40
            files = shown(window, room // 2 if changes else room, [], texts, self.spec.text, needed)
            diff = widest_diff(window, room - window.count(files), changes) if changes else ""
            return "\n\n".join(
                filter(None, (files, diff and f"Your diff:\n{fenced(diff, '', 'diff')}", findings))
            )

        task = prompts("mend", format=await self._format(), language=LANGUAGE_NAMES[self.crew.language])
        written, said = await self._edit(material, task, self._doing("code-mending"), also=sorted(touched))
        return replace(written, answered=await self._answers(said, written.commit))

    async def _edit(
        self,
        material: Material,
        task: str,
        doing: Phrase,
        *,
        only_tests: bool = False,
        expected: Sequence[str] = (),
        also: Sequence[str] = (),
    ) -> tuple[Written, str]:
        """Asks once more if edits could not be made, or an expected file was left alone."""
        part, subject = self.part, await self._subject()
        files: dict[str, str | None] = {}
        problems: list[str] = []
        known, said, again = {one.path for one in subject.outlines}, "", ""
        likely = [path for path in dict.fromkeys((*part.files, *also, subject.test_path)) if path]
        likely = list(filter(is_test, likely)) if only_tests else likely

        async def read(path: str) -> str | None:
            return files[path] if path in files else await self.crew.read(part.commit, path)

        def compose(window: Window) -> Request:
            asked, warmth = "\n\n".join(filter(None, (again, task))), 0.2 + 0.15 * part.round
            room = window.size // (8 if only_tests else 4)
            return request(
                window, self.spec.text, partial(material, window), asked, answer=room, temperature=warmth
            )

        for is_last in (False, True):
            try:
                answer = await self._ask(compose, doing)
            except Halt:
                if not files:
                    raise
                break  # what has been paid for is kept
            base = partial(self.crew.read, part.base)
            applied = await edits.apply(answer.text, read, known, likely, cut_off=answer.cut_off, base=base)
            files |= {path: text for path, text in applied.files.items() if is_test(path) or not only_tests}
            said = f"{said}\n{prose_of(answer.text)}"
            problems = applied.problems or ([] if applied.files else problems)  # or else they still stand
            is_idle = not files and not problems and not _ANSWER.search(said)
            left = [path for path in expected if path not in files]
            if is_last or not (problems or left or is_idle):
                break
            likely = [*left, *(path for path in likely if path not in left)]
            rest = f"{', '.join(files)} is done, but not {', '.join(left)}; write only that now"
            told = "; ".join(problems) or (rest if files else "it changed no file")
            again = prompts("again", problems=told[:400])
        try:
            commit = await self._commit(files, subject, only_tests)
        except Refusal as refusal:  # a path that the repository does not allow
            commit, problems = part.commit, [str(refusal)]
        return Written(commit, problems or (["it changed no file"] if is_idle else [])), said

    async def _commit(self, files: dict[str, str | None], subject: Subject, only_tests: bool) -> str:
        part, repository = self.part, self.crew.repository
        if not files:
            return part.commit
        homes = subject.homes(files)
        for path, text in files.items():
            if text and path.endswith(".py") and is_test(path):
                files[path] = repaired_tests(text, homes, await self.crew.read(part.base, path) or "")
        title = excerpt(part.work or self.spec.goal, 60)
        kind = "Test: " if only_tests else "Revise: " if part.findings else ""
        return await repository.commit(part.branch, part.commit, files, kind + title)

    async def _answers(self, said: str, commit: str) -> list[Finding]:
        """A finding counts as fixed only if something changed."""
        part = self.part
        given = {
            int(number): _Answer(verdict="fixed" if fixed else "disagree", reason=reason)
            for number, fixed, reason in _ANSWER.findall(said)
        }
        if commit != part.commit and not given.keys() >= set(range(1, len(part.findings) + 1)):
            with suppress(Malformed, Halt):
                given = dict(enumerate(await self._ask_for_answers(commit), 1)) | given

        def answered(finding: Finding, answer: _Answer | None) -> Finding:
            if not answer or not answer.reason or (answer.verdict == "fixed" and commit == part.commit):
                return replace(finding, verdict="unanswered", reason="")
            return replace(finding, verdict=answer.verdict, reason=answer.reason[:LONGEST_REASON])

        return [answered(finding, given.get(number)) for number, finding in enumerate(part.findings, 1)]

    async def _ask_for_answers(self, commit: str) -> list[_Answer]:
        findings = self.part.findings
        changes = await self.crew.changes(self.part.commit, commit)

        def compose(window: Window) -> Request:
            def material(room: int) -> str:
                diff = fenced(widest_diff(window, room // 3, changes), "", "diff")
                return f"{diff}\n\n{_numbered(window, room // 2, findings)}"

            task = prompts("answers", count=len(findings), language=LANGUAGE_NAMES[self.crew.language])
            return request(window, self.spec.text, material, task, answer=window.answer_room)

        def fault(answer: _Answers) -> str:
            return f"give {len(findings)} answers" if len(answer.answers) < len(findings) else ""

        ask = partial(self._ask, doing=self._doing("code-mending"))
        return (await structured(ask, compose, _Answers, fault)).answers

    async def _ask(self, compose: Composer, doing: Phrase) -> Answer:
        return await self.crew.ask(compose, agent=Agent.CODER, doing=doing, lane=self.part.number)

    async def _format(self) -> str:
        part = self.part
        about = "\n".join([self.spec.text, part.work, *(one.problem for one in part.findings)])
        return edit_format(await self.crew.map(part.commit), part.files, about)

    async def _files(self) -> Material:
        part, about = self.part, f"{self.spec.text}\n{self.part.work}"
        subject = await self._subject()
        needed = [*part.files, subject.test_path]
        outlines = ranked(subject.outlines, about, needed)
        texts = await read_first(self.crew, part.commit, outlines)
        return lambda window, room: shown(window, room, outlines, texts, about, needed)

    async def _subject(self) -> Subject:
        return Subject(self.crew, self.spec, self.part, await self.crew.map(self.part.commit))

    def _doing(self, text: str) -> Phrase:
        return in_round(Phrase(text), self.part.round + 1)


def _numbered(window: Window, room: int, findings: Sequence[Finding]) -> str:
    """Each must be answered, so the longest are cut short and none is left out."""
    lines = [f"{n}. ({one.severity}) {one.problem}" for n, one in enumerate(findings, 1)]
    for done, at in enumerate(sorted(range(len(lines)), key=lambda at: window.count(lines[at]))):
        lines[at] = window.clip(lines[at], room // (len(lines) - done) - 1)
        room -= window.count(lines[at]) + 1
    return "\n".join(["Findings:", *lines])
