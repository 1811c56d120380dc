"""The loop that drafting and code share: write, a mechanical check, an independent review, and round again.

After the last round, whatever is still open goes to a person.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from core.richtext import RichText
from core.texts import Phrase

if TYPE_CHECKING:
    from langgraph.graph import StateGraph
    from langgraph.types import RetryPolicy

MOST_ROUNDS = 3

Severity = Literal["critical", "major", "minor"]
SEVERITIES: tuple[Severity, ...] = ("critical", "major", "minor")


@dataclass(frozen=True)
class Objection:
    problem: str
    quote: str = ""  # the text's own words, where the objection is to some
    severity: Severity = "major"
    verdict: Literal["", "fixed", "disagree", "unanswered"] = ""  # the writer's
    reason: str = ""


def is_serious(objections: Sequence[Objection]) -> bool:
    return any(objection.severity != "minor" for objection in objections)


def goes_round(objections: Sequence[Objection], round_: int) -> bool:
    return is_serious(objections) and round_ < MOST_ROUNDS


def in_round(doing: Phrase, round_: int) -> Phrase:
    return Phrase("agent-round", doing=doing, round=round_, most=MOST_ROUNDS)


def add_loop(
    graph: "StateGraph[Any, Any, Any, Any]",
    entry: str,
    agents: Mapping[str, Callable[..., Awaitable[Any]]],
    way_out: str,
    stage: Callable[[Any], Awaitable[str]],
    retry: "RetryPolicy | None" = None,
) -> None:
    """The work itself says which `stage` is next, so it can be taken up at any of them."""
    for name, agent in agents.items():
        graph.add_node(name, agent, retry_policy=retry)
    for name in (entry, *agents):
        graph.add_conditional_edges(name, stage, [*agents, way_out])


def listed(
    objections: Sequence[Objection], language: str, first: int = 1, answer: str = "objection-answer"
) -> list[RichText]:
    def lines(number: int, one: Objection) -> list[Phrase]:
        return [
            Phrase("objection", number=str(number), severity=one.severity, problem=one.problem),
            *([Phrase("objection-quote", quote=one.quote)] if one.quote else []),
            *([Phrase(answer, verdict=one.verdict, reason=one.reason)] if one.verdict else []),
        ]

    return [
        RichText.join("\n", (line.rich(language) for line in lines(number, one)))
        for number, one in enumerate(objections, first)
    ]
