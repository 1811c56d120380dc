"""What the built-in tools share."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from core.connectors.toolbox import Effect, Tool
from core.delegation.records import Role

Arguments = Mapping[str, Any]
Fields = dict[str, dict[str, Any]]


def own_tool(
    name: str,
    about: str,
    run: Callable[[Arguments], Awaitable[str]],
    fields: Fields,
    *roles: Role,
    effect: Effect = Effect.READS,
) -> Tool:
    """What it reads counts as private."""
    schema = {"type": "object", "properties": fields, "required": list(fields)}
    return Tool(name, about, schema, run, effect, private=True, roles=frozenset(roles))


def text(name: str, about: str) -> Fields:
    return {name: {"type": "string", "minLength": 1, "description": about}}


def one_of(name: str, choices: Sequence[str]) -> Fields:
    """Nothing to ask if there is only one."""
    return {name: {"type": "string", "enum": list(choices)}} if len(choices) > 1 else {}
