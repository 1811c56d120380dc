"""The agents as a graph. One request passes through once; a job's section goes round the review loop.

Gopher → Lawyer → check → Expert → Keeper
           ↑_______________|
"""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from core.drafting.assignment import Assignment, Stage
from core.review_loop import add_loop

_WORK = {Stage.LAWYER: Assignment.write, Stage.CHECK: Assignment.check, Stage.EXPERT: Assignment.review}


class State(TypedDict):
    stage: Stage


async def carry_out(assignment: Assignment) -> None:
    await _GRAPH.ainvoke(State(stage=assignment.sheet.stage), context=assignment)


async def _gopher(state: State, runtime: Runtime[Assignment]) -> None:
    if state["stage"] is not Stage.KEEPER:
        await runtime.context.gather()


async def _agent(state: State, runtime: Runtime[Assignment]) -> State:
    assignment = runtime.context
    assignment.sheet = await _WORK[state["stage"]](assignment)
    if assignment.record:
        await assignment.record(assignment.sheet)
    return State(stage=assignment.sheet.stage)


async def _keeper(state: State, runtime: Runtime[Assignment]) -> None:
    await runtime.context.keep(runtime.context)


async def _next(state: State) -> str:
    return state["stage"].value


def _wired() -> StateGraph[State, Assignment]:
    graph = StateGraph(State, context_schema=Assignment)
    graph.add_node("gopher", _gopher)
    graph.add_node(Stage.KEEPER.value, _keeper)
    graph.add_edge(START, "gopher")
    add_loop(graph, "gopher", {stage.value: _agent for stage in _WORK}, Stage.KEEPER.value, _next)
    graph.add_edge(Stage.KEEPER.value, END)
    return graph


# No checkpoints: the inbox repeats a turn, and a job stores its sheet in the transaction of its results.
_GRAPH = _wired().compile(checkpointer=False)
