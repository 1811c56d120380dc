"""One coder's review loop. Each hand-off is checked by code before a model is called.

tests first → Coder → Tests → Reviewer
                ↑_________________|
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import RetryPolicy
from rapidfuzz import fuzz

from core.code.coder import Coder
from core.code.crew import Crew, Halt
from core.code.edits.lines import has_conflict
from core.code.records import Round, Source
from core.code.reviewer import review
from core.code.state import Finding, Part, Spec
from core.code.weakening import dropped, listing, weakened
from core.code.workshop import Change, Outcome, Report, Transient
from core.model.port import ModelDown, ModelFailure
from core.review_loop import MOST_ROUNDS, add_loop, goes_round, is_serious
from core.texts import Phrase

# A model that stays down is then waited for by the job, which goes on from the last checkpoint.
RETRY = RetryPolicy(initial_interval=0.2, max_attempts=3, jitter=False, retry_on=(Transient, ModelDown))
SAME = 80  # of 100: how alike two findings are if one repeats the other

Step = Callable[[Crew, Spec, Part], Awaitable[Part]]


class Desk(TypedDict):
    spec: Spec
    part: Part


def conflicted(changes: Sequence[Change]) -> list[str]:
    return [one.path for one in changes if has_conflict(one.new or "") and not has_conflict(one.old or "")]


def failure(crew: Crew, report: Report) -> list[Finding]:
    if report.outcome is Outcome.GREEN:
        return []
    said = Phrase("code-fault-tests", outcome=report.outcome.name, names=listing(report.failed) or "—")
    source: Source = "tests" if report.outcome is Outcome.NO_TESTS else "code"
    return [Finding(crew.say(said), severity="critical", source=source)]


def conflict(crew: Crew, paths: Sequence[str]) -> Finding:
    return Finding(
        crew.say(Phrase("code-fault-conflict", paths=listing(paths))), severity="critical", source="spec"
    )


async def _tests_first(crew: Crew, spec: Spec, part: Part) -> Part:
    if spec.missing:
        raise Halt("code-spec-incomplete", parts=", ".join(spec.missing))
    if part.rounds:
        return part
    return part.but(commit=await Coder(crew, spec, part).write_tests())


async def _write(crew: Crew, spec: Spec, part: Part) -> Part:
    coder = Coder(crew, spec, part)
    written = await (coder.mend() if part.findings else coder.write())
    disputed = tuple(one for one in written.answered if one.verdict == "disagree")
    said = (Phrase("code-fault-edit", problem=problem) for problem in written.problems[:3])
    unmade = tuple(Finding(crew.say(one)) for one in said)
    commits = (part.commit, written.commit)
    moved = part.but(
        commit=written.commit,
        first=part.first or next(((part.base, one) for one in commits if one != part.base), None),
        round=part.round + 1,
        rounds=part.rounds + 1,
        answered=tuple(written.answered),
        disputed=(*part.disputed, *disputed)[-8:],
    )
    if written.commit != part.commit or (part.findings and part.checked != part.commit):
        ignored = tuple(one for one in written.answered if one.by == "person" and one.verdict != "fixed")
        crew.record.history[f"{part.number}.{moved.rounds}"] = Round()
        return moved.but(stage="tests", findings=(*unmade, *ignored))
    # Nothing has changed, so there is nothing to test or review.
    moved = moved.but(findings=tuple({one.problem: one for one in (*written.answered, *unmade)}.values()))
    if not moved.findings:
        moved = moved.but(findings=(Finding(crew.say(Phrase("code-fault-empty"))),))
    ended = _decided(crew, moved)
    if not is_broken(moved) and not is_serious([one for one in moved.findings if one.verdict != "disagree"]):
        return ended.but(stage="done", trouble=crew.say(Phrase("code-disputed")))
    return ended


async def _test(crew: Crew, _: Spec, part: Part) -> Part:
    changes = await crew.changes(part.base, part.commit)
    if not changes or (marked := conflicted(changes)):
        fault = conflict(crew, marked) if changes else Finding(crew.say(Phrase("code-fault-empty")))
        return _decided(crew, part.but(checked=part.commit, findings=(fault, *part.findings)))
    report = await crew.tested(part.branch, part.commit)
    flags = tuple(map(crew.say, weakened(changes, await crew.tested(part.branch, part.base), report)))
    # The coder has one chance to undo each. If it stands by one, that is for a person to judge.
    new = [Finding(flag, source="tests") for flag in flags if flag not in part.flags][:5]
    notes, eased = part.notes, tuple(one for one in await _eased(crew, part) if one not in flags)
    last = await crew.report(part.checked)
    gone = dropped(last, report) if last and report.passed else []
    if untold := [name for name in gone if name not in " ".join((*flags, *eased))]:
        notes = (*notes, crew.say(Phrase("code-note-dropped", names=listing(untold))))
    findings = (*failure(crew, report), *new, *part.findings)
    part = part.but(stage="reviewer", checked=part.commit, findings=findings)
    part = part.but(flags=flags, eased=eased, notes=notes)
    # A first failure speaks for itself. After that the Reviewer may see what the coder does not.
    return _decided(crew, part) if part.round == 1 and is_broken(part) else part


async def _eased(crew: Crew, part: Part) -> list[str]:
    """A coder may correct its own tests. No diff shows that, so the Reviewer and the person are told."""
    if not part.first:
        return []
    first = await crew.changes(*part.first)
    own = {one.path for one in first}
    since = [one for one in await crew.changes(part.first[1], part.commit) if one.path in own]
    undone = set(map(crew.say, weakened(first)))  # putting back a test that it had weakened eases nothing
    return [flag for flag in map(crew.say, weakened(since)) if flag not in undone]


async def _review(crew: Crew, spec: Spec, part: Part) -> Part:
    changes = await crew.changes(part.base, part.commit)
    report = await crew.tested(part.branch, part.commit)
    part = part.but(findings=(*part.findings, *await review(crew, spec, part, changes, report)))
    if report.outcome is Outcome.GREEN:
        part = part.but(green=part.commit, green_findings=part.findings)
    return _decided(crew, part)


def _decided(crew: Crew, part: Part) -> Part:
    """Ends a round. Red tests are a critical finding that no model can withdraw."""
    repeated = [
        "review" if earlier.verdict == "disagree" and finding.by == "reviewer" else finding.source
        for finding in part.findings
        if (
            earlier := next(
                (one for one in part.answered if fuzz.ratio(one.problem, finding.problem) >= SAME), None
            )
        )
    ]
    found = tuple(one.source for one in part.findings)
    crew.record.history[f"{part.number}.{part.rounds}"] = Round(found, tuple(repeated))
    if goes_round(part.findings, part.round):
        return part.but(stage="coder")
    if not is_serious(part.findings):
        return part.but(stage="done", trouble="")
    return _given_up(crew, part, Phrase("code-rounds-spent", most=MOST_ROUNDS))


def _given_up(crew: Crew, part: Part, why: Phrase) -> Part:
    """If later rounds broke what had passed, the person gets what had passed."""
    part = part.but(stage="done", trouble=crew.say(why))
    if not (part.green and part.checked == part.commit and is_broken(part)):
        return part
    notes = (*part.notes, crew.say(Phrase("code-note-earlier")))
    findings = tuple(replace(one, verdict="", reason="") for one in part.green_findings)
    return part.but(commit=part.green, checked=part.green, findings=findings, answered=(), notes=notes)


def is_broken(part: Part) -> bool:
    return any(one.by == "check" and one.severity == "critical" for one in part.findings)


def _node(step: Step) -> Callable[..., Awaitable[dict[str, Part]]]:
    async def node(state: Desk, runtime: Runtime[Crew]) -> dict[str, Part]:
        try:
            return {"part": await step(runtime.context, state["spec"], state["part"])}
        except ModelDown:
            raise
        except (Halt, ModelFailure) as halt:
            return {"part": _given_up(runtime.context, state["part"], halt.phrase)}

    return node


async def _stage(state: Desk) -> str:
    return END if state["part"].stage == "done" else state["part"].stage


def _wired() -> StateGraph[Desk, Crew, Any, Any]:
    graph = StateGraph(Desk, context_schema=Crew)
    graph.add_node("tests_first", _node(_tests_first), retry_policy=RETRY)
    graph.add_edge(START, "tests_first")
    agents = {"coder": _node(_write), "tests": _node(_test), "reviewer": _node(_review)}
    add_loop(graph, "tests_first", agents, END, _stage, RETRY)
    return graph


LOOP = _wired().compile()  # as a subgraph, it is checkpointed on its run's thread
