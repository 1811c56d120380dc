"""Checks a tool's arguments against its JSON Schema."""

from collections.abc import Mapping
from typing import Any

from core.richtext import excerpt


def fault_in(arguments: Mapping[str, Any], schema: Mapping[str, Any]) -> str:
    """Empty if they fit. On a schema that is not one, the library may raise anything."""
    # It is slow to import, and most installations use no tool.
    from jsonschema import Draft202012Validator, exceptions, validators
    from referencing import Registry

    kind = validators.validator_for(schema, default=Draft202012Validator)
    validator = kind(schema, registry=Registry())  # an empty one, or a `$ref` would be downloaded
    problem = exceptions.best_match(validator.iter_errors(dict(arguments)))
    return fault_at(tuple(problem.absolute_path), problem.message) if problem else ""


def fault_at(place: tuple[int | str, ...], message: str) -> str:
    return ": ".join(filter(None, (".".join(map(str, place)), excerpt(message, 200))))
