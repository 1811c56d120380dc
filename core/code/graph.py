"""The team as a graph, on a thread of the run's own.

architect → coder, one for each part → gather → combine, part by part → present → person → land or reject
              ↑_______ a conflict, or red tests after it ______|                     |
              ↑_____________________________ revise _________________________________|
"""

from dataclasses import asdict, replace
from typing import Annotated, Any, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command, Send, interrupt

from core.code.architect import design
from core.code.checkpoints import RunSaver
from core.code.closing import merge, reject
from core.code.crew import Crew, Halt
from core.code.loop import LOOP, RETRY, Desk, conflict, conflicted, failure, is_broken
from core.code.paths import is_prose, is_test
from core.code.records import Verdict
from core.code.state import Finding, Part, Picture, Spec
from core.code.weakening import listing, weakened
from core.code.workshop import Moved, Outcome
from core.model.port import ModelDown, ModelFailure
from core.review_loop import is_serious
from core.texts import Phrase, Refusal

MOST_STEPS = 200  # far more than the rounds allow


def _updated(parts: list[Part], news: Part | list[Part]) -> list[Part]:
    """One part takes the place of its former self, and a list that of them all."""
    return news if isinstance(news, list) else [news if one.number == news.number else one for one in parts]


class State(TypedDict):
    spec: Spec
    parts: Annotated[list[Part], _updated]
    base: str  # the configured branch's commit that the parts are merged onto; empty until they are written
    head: str  # with those merged so far
    notice: str  # why there are no parts, or why the change is shown again
    showing: int


Move = Command[Any]


async def carry_on(crew: Crew) -> None:
    """From the last checkpoint, until the run waits for a person or is over."""
    record, decision = crew.record, crew.record.decision
    graph = _GRAPH.copy({"checkpointer": RunSaver(crew)})
    config: RunnableConfig = {"configurable": {"thread_id": record.label}, "recursion_limit": MOST_STEPS}
    if record.verdict is not Verdict.WORKING:  # cut off between the verdict and the wait
        await graph.ainvoke(None, config, context=crew, durability="sync")
    while record.verdict is Verdict.WORKING:  # twice if `/stop` came at that same point
        stands = await graph.aget_state(config)
        given: State | Move | None = None
        if stands.interrupts and stands.interrupts[0].value["showing"] == decision.showing:
            given = Command(resume=asdict(decision))
        elif decision.action == "reject":  # it was stopped on the way
            await reject(crew)
            return
        elif stands.interrupts or (stands.created_at and not stands.tasks):
            raise Refusal("job-failed")  # the record and the graph disagree; the run can still be rejected
        elif not stands.created_at:
            given = State(spec=Spec(request=record.task), parts=[], base="", head="", notice="", showing=0)
        await graph.ainvoke(given, config, context=crew, durability="sync")


async def _architect(state: State, runtime: Runtime[Crew]) -> Move:
    crew = runtime.context
    await crew.repository.ready()
    base = await crew.repository.tip()
    try:
        spec, parts = await design(crew, state["spec"].request, base)
    except ModelDown:
        raise
    except (Halt, ModelFailure) as halt:
        return Command(update={"base": base, "head": base, "notice": crew.say(halt.phrase)}, goto="present")
    return _to_coders(spec, parts, spec=spec, parts=parts, base="", notice="")


def _to_coders(spec: Spec, sent: list[Part], /, **update: object) -> Move:
    return Command(update=update, goto=[Send("coder", Desk(spec=spec, part=part)) for part in sent])


async def _coder(state: Desk) -> dict[str, Part]:
    return {"parts": (await LOOP.ainvoke(state))["part"]}


async def _gather(state: State, runtime: Runtime[Crew]) -> dict[str, str]:
    """The parts are merged onto the configured branch as it is by now."""
    return {} if state["base"] else dict.fromkeys(("base", "head"), await runtime.context.repository.tip())


async def _combine(state: State, runtime: Runtime[Crew]) -> Move:
    crew, head = runtime.context, state["head"]
    waiting = [part for part in state["parts"] if part.place == "waiting"]
    if not waiting:
        return Command(goto="present")
    part, repository = min(waiting, key=lambda part: bool(part.trouble)), crew.repository

    def placed(part: Part, commit: str | None) -> Move:
        part = part.but(place="merged" if commit else "left-out")
        return Command(update={"parts": part, "head": commit or head}, goto="combine")

    changes = await crew.changes(part.base, part.commit)
    if not changes or conflicted(changes):
        return placed(part, None)
    if part.base == head:
        return placed(part, part.commit)
    crew.run.doing = Phrase("code-combining")
    combined = await repository.combine(part.branch, head, part.commit, f"Merge {part.branch}")
    if combined.conflicts:
        faults = [conflict(crew, combined.conflicts)]
    else:
        faults = failure(crew, await crew.tested(part.branch, combined.commit))
    if not faults or (part.trouble and not combined.conflicts):
        return placed(part, combined.commit)
    part = part.but(base=head, commit=combined.commit)
    if part.trouble:  # its coder has given up, and only a person asks it again
        return placed(part.but(findings=(*faults, *part.findings)), None)
    part = _sent_back(part, faults)
    return _to_coders(state["spec"], [part], parts=part)


def _sent_back(part: Part, findings: list[Finding]) -> Part:
    """With nothing serious to answer, it lacks only a review."""
    fresh = tuple(replace(one, verdict="", reason="") for one in findings if is_serious(findings))
    part = part.but(checked="") if is_broken(part) else part  # so it is tested again, even if unchanged
    stage = "coder" if fresh or not part.rounds else "tests"
    return part.but(stage=stage, round=0, findings=fresh, answered=(), green="", trouble="", place="waiting")


async def _present(state: State, runtime: Runtime[Crew]) -> dict[str, object]:
    """The verdict is reached here, by code, on the very commit that is shown."""
    crew, parts, base, head = runtime.context, state["parts"], state["base"], state["head"]
    record, repository = crew.record, crew.repository
    if parts and head == base:  # nothing could be merged, but there may be something to see
        base, head = parts[0].base, parts[0].commit
    changes = await crew.changes(base, head)
    report = await crew.tested(record.branch, head) if changes and not conflicted(changes) else None
    flags = weakened(changes, await crew.tested(record.branch, base), report) if report else []
    left_out = [part for part in parts if part.place == "left-out"]
    is_green = bool(report and report.outcome is Outcome.GREEN)
    troubles = [part.trouble for part in parts if part.trouble] if parts else [state["notice"]]
    troubles += [crew.say(Phrase("code-left-out", files=listing(one.files))) for one in left_out if parts[1:]]
    if flags:
        troubles.append(crew.say(Phrase("code-flagged-self" if repository.is_self else "code-flagged")))
    if not troubles and (left_out or not is_green):
        troubles.append(crew.say(Phrase("code-not-green")))
    notes = [*([state["notice"]] if parts else []), *(note for part in parts for note in part.notes)]
    if not any(is_test(one.path) for one in changes) and not all(is_prose(one.path) for one in changes):
        notes.append(crew.say(Phrase("code-note-untested")))
    eased = [flag for part in parts for flag in part.eased]
    notes += [crew.say(Phrase("code-note-eased", flags=" ".join(eased[:5])))] if eased else []
    findings = tuple(one for part in parts for one in part.findings)
    still_open = {one.problem for one in findings}
    answered = {one.problem: one for part in parts for one in (*part.disputed, *part.answered)}
    picture = Picture(
        state["spec"],
        tuple(dict.fromkeys(troubles)),
        findings,
        tuple(one for one in answered.values() if one.problem not in still_open),
        tuple(map(crew.say, flags)),
        tuple(filter(None, dict.fromkeys(notes))),
    )
    async with crew.writing() as records:
        await records.code.keep_paper(record, "picture", picture)
        record.base, record.commit, record.showings = base, head, state["showing"] + 1
        record.verdict = Verdict.ESCALATED if troubles else Verdict.APPROVED
        record.escalated |= bool(troubles)
        record.mergeable = is_green and not left_out and not (flags and repository.is_self)
    return {"showing": record.showings, "notice": ""}


async def _person(state: State) -> Move:
    decision = interrupt({"showing": state["showing"], "commit": state["head"]})
    if decision["action"] != "revise":
        return Command(goto="land" if decision["action"] == "merge" else "reject")
    spec, notes = state["spec"], decision["notes"]
    spec = spec.but(request=f"{spec.request}\n{notes}".strip())  # so the Reviewer checks for it too
    if not state["parts"]:
        return Command(update={"spec": spec}, goto="architect")
    asked = [Finding(notes, source="spec", by="person")] if notes else []
    parts = [  # a coder that has written nothing yet has the notes in the spec, and nothing to answer
        _sent_back(one.but(notes=()), [*(asked if one.rounds else ()), *_standing(one)])
        for one in _as_one(state)
    ]
    return _to_coders(spec, parts, spec=spec, parts=parts, base="")


def _standing(part: Part) -> list[Finding]:
    told = {one.problem for one in part.findings}
    return [*part.findings, *(Finding(flag, source="tests") for flag in part.flags if flag not in told)]


def _as_one(state: State) -> list[Part]:
    """What has been merged is one coder's from here on."""
    merged = [part for part in state["parts"] if part.place == "merged"]
    others = [part for part in state["parts"] if part.place != "merged"]
    if not merged:
        return others
    lists = ("files", "findings", "answered", "disputed", "flags", "eased", "notes")
    whole = merged[0].but(
        **{name: tuple(one for part in merged for one in getattr(part, name)) for name in lists},
        base=state["base"],
        commit=state["head"],
        checked=state["head"],
        work=" ".join(part.work for part in merged) if others else "",
        trouble=next((part.trouble for part in merged if part.trouble), ""),
        place="waiting",
    )
    return [whole, *others]


async def _land(state: State, runtime: Runtime[Crew]) -> Move:
    crew = runtime.context
    try:
        await merge(crew, state["head"])
    except Moved:  # the result would be a commit that nobody has tested or seen
        notice = crew.say(Phrase("code-note-moved", target=crew.repository.target))
        return Command(update={"parts": _as_one(state), "base": "", "notice": notice}, goto="gather")
    except Refusal as refusal:  # such as unsaved work in the way; it can be asked for again
        return Command(update={"notice": crew.say(refusal.phrase)}, goto="present")
    return Command(goto=END)


async def _reject(state: State, runtime: Runtime[Crew]) -> None:
    await reject(runtime.context)


def _wired() -> StateGraph[State, Crew]:
    graph = StateGraph(State, context_schema=Crew)
    graph.add_node("architect", _architect, retry_policy=RETRY, destinations=("coder", "present"))
    graph.add_node("coder", _coder, input_schema=Desk)
    graph.add_node("gather", _gather, retry_policy=RETRY)
    graph.add_node("combine", _combine, retry_policy=RETRY, destinations=("combine", "coder", "present"))
    graph.add_node("present", _present, retry_policy=RETRY)
    graph.add_node("person", _person, destinations=("land", "reject", "coder", "architect"))
    graph.add_node("land", _land, retry_policy=RETRY, destinations=("gather", "present", END))
    graph.add_node("reject", _reject, retry_policy=RETRY)
    for source, target in (
        (START, "architect"),
        ("coder", "gather"),
        ("gather", "combine"),
        ("present", "person"),
    ):
        graph.add_edge(source, target)
    return graph


_GRAPH = _wired().compile()
