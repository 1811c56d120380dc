"""The Reviewer sees the spec, the diff and the test report. It is never told what the Coder said."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from core.code.context import diff_of
from core.code.crew import Crew
from core.code.prompt import LANGUAGE_NAMES, fenced, fitting, prompts, request
from core.code.state import Finding, Part, Spec
from core.code.workshop import Change, Outcome, Report
from core.model.port import Request
from core.model.roles import Agent
from core.model.structured import Form, bounded, structured
from core.model.window import Window
from core.review_loop import SEVERITIES, Severity, in_round
from core.texts import Phrase

MOST_FINDINGS, LONGEST_PROBLEM = 4, 300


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
    pieces, paths = _pieces(await crew.run.window(Agent.REVIEWER), changes), {one.path for one in changes}
    scope = f"This diff is for one part of the spec only: {part.work}\n" if part.work else ""
    task = scope + prompts("review", language=LANGUAGE_NAMES[crew.language])

    def compose(number: int, window: Window) -> Request:
        def material(room: int) -> str:
            heading = f"Diff, piece {number + 1} of {len(pieces)}:" if len(pieces) > 1 else "Diff:"
            diff = f"{heading}\n{fenced(pieces[number], '', 'diff')}"
            left = min(room - window.count(diff) - 5, room // 3)
            return f"{diff}\n\n{window.clip(_told(report, part.flags), left)}"

        return request(window, spec.text, material, task, answer=window.answer_room)

    found: dict[str, Finding] = {}
    for number in range(len(pieces)):
        for one in (await structured(ask, partial(compose, number), _Findings)).findings:
            if problem := one.problem[: 2 * LONGEST_PROBLEM]:
                placed = f"{one.file}: {problem}" if one.file in paths else problem
                found.setdefault(
                    problem, Finding(placed, severity=one.severity, source=one.about, by="reviewer")
                )
    return sorted(found.values(), key=lambda one: SEVERITIES.index(one.severity))[: 2 * MOST_FINDINGS]


def _pieces(window: Window, changes: Sequence[Change]) -> list[str]:
    room = window.size // 3
    lines = [window.clip(line, room // 2) for change in changes for line in diff_of(change, 8).split("\n")]
    pieces = []
    while lines:
        taken = fitting(window, lines, room)
        pieces.append("\n".join(taken))
        lines = lines[len(taken) :]
    return pieces


def _told(report: Report, flags: Sequence[str]) -> str:
    counts = f"{len(report.passed)} passed, {len(report.failed)} failed, {len(report.skipped)} skipped"
    output = [] if report.outcome is Outcome.GREEN else [fenced(report.output)]
    return "\n".join([f"Test report: {report.outcome.value}; {counts}.", *flags, *output])
