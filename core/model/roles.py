"""The roles that can each have a model of their own."""

from collections.abc import Mapping
from enum import StrEnum


class Agent(StrEnum):
    TALK = "talk"
    COORDINATOR = "coordinator"
    PLANNER = "planner"
    LAWYER = "lawyer"
    EXPERT = "expert"
    ARCHITECT = "architect"
    CODER = "coder"
    REVIEWER = "reviewer"
    SUMMARY = "summary"
    DELEGATE = "delegate"
    HEARTBEAT = "heartbeat"
    VISION = "vision"


def by_model(roles: Mapping[Agent, str], default: str | None) -> dict[str | None, list[Agent]]:
    """Who uses each model. The one for talk comes first."""
    agents: dict[str | None, list[Agent]] = {}
    for agent in Agent:
        agents.setdefault(roles.get(agent, default), []).append(agent)
    return agents
