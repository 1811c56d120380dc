"""The Reviewer sees the spec, the diff and the test report. It is never told what the Coder said."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from core.code.context import diff_of
from core.code.crew import Crew
from core.code.prompt import fenced, fitting, prompts, request
from core.code.state import Finding, Part, Spec
from core.code.workshop import Change, Outcome, Report
from core.model.port import Request
from core.model.prompts import LANGUAGE_NAMES
from core.model.roles import Agent
from core.model.structured import Form, bounded, structured
from core.model.window import Window
from core.review_loop import SEVERITIES, Severity, in_round
from core.texts import Phrase

MOST_FINDINGS, LONGEST_PROBLEM, LONGEST_LINE = 4, 300, 400
_PIECE = "A piece of the diff. The rest is reviewed separately, so what is not here is not missing:"


class _Finding(Form):
    file: str = bounded(maxLength=100)
    problem: str = bounded(maxLength=LONGEST_PROBLEM)
    about: Literal["code", "tests", "spec"]
    severity: Severity


class _Findings(Form):
    findings: list[_Finding] = bounded(maxItems=MOST_FINDINGS)


async def review(
    crew: Crew, spec: Spec, part: Part, changes: Sequence[Change], report: Report
) -> list[Finding]:
    """A long diff is read in pieces, so that none of it is approved unseen."""
    doing = in_round(Phrase("code-reviewing"), max(part.round, 1))
    ask = partial(crew.ask, agent=Agent.REVIEWER, doing=doing, lane=part.number)
    lines, paths = _lines(changes), {one.path for one in changes}
    scope = f"This diff is for one part of the spec only: {part.work}\n" if part.work else ""
    task = scope + prompts("review", language=LANGUAGE_NAMES[crew.language])
    start = end = 0

    def compose(window: Window) -> Request:
        """A piece is cut as it is sent, since the window learns from each call how much fits."""

        def material(room: int) -> str:
            nonlocal end
            most = min(window.size // 3, room * 3 // 4)
            taken = fitting(window, [line for _, line in lines[start : start + most]], most)
            end = start + max(len(taken), 1)
            resumed = [] if lines[start][1].startswith("--- ") else [f"+++ b/{lines[start][0]}"]
            piece = "\n".join([*resumed, *(line for _, line in lines[start:end])])
            diff = f"{_PIECE if start or lines[end:] else 'Diff:'}\n{fenced(piece, '', 'diff')}"
            left = min(room - window.count(diff) - 5, room // 3)
            return f"{diff}\n\n{window.clip(_told(report, (*part.flags, *part.eased)), left)}"

        return request(window, spec.text, material, task, answer=window.answer_room)

    found: list[Finding] = []
    while start < len(lines):
        for one in (await structured(ask, compose, _Findings)).findings:
            if problem := one.problem[: 2 * LONGEST_PROBLEM]:
                placed = f"{one.file}: {problem}" if one.file in paths else problem
                found.append(Finding(placed, severity=one.severity, source=one.about, by="reviewer"))
        start = end
    worst: dict[str, Finding] = {}
    for finding in sorted(found, key=lambda one: SEVERITIES.index(one.severity)):
        worst.setdefault(finding.problem, finding)
    return list(worst.values())[: 2 * MOST_FINDINGS]


def _lines(changes: Sequence[Change]) -> list[tuple[str, str]]:
    """Each with its file. Of a very long line, only an added one is read to its end."""
    return [
        (change.path, line[at : at + LONGEST_LINE])
        for change in changes
        for line in diff_of(change, 8).split("\n")
        for at in range(0, len(line) if line.startswith("+") else 1, LONGEST_LINE)
    ]


def _told(report: Report, flags: Sequence[str]) -> str:
    counts = f"{len(report.passed)} passed, {len(report.failed)} failed, {len(report.skipped)} skipped"
    output = [] if report.outcome is Outcome.GREEN else [fenced(report.output)]
    return "\n".join([f"Test report: {report.outcome.value}; {counts}.", *flags, *output])
