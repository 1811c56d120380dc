"""A tool's arguments: their JSON Schema, and the check of what a model gave."""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any, get_args, get_origin

from pydantic import ConfigDict, Field, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema

from core.connectors.schemas import fault_at, fault_in
from core.texts import Refusal

Check = Callable[[Mapping[str, Any]], Mapping[str, Any]]  # gives what the function is called with


class _Untitled(GenerateJsonSchema):
    """Titles would only repeat the names, in every prompt."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def from_signature(tool: str, function: Callable[..., object]) -> tuple[Mapping[str, Any], Check]:
    fields: dict[str, Any] = {}
    for name, parameter in inspect.signature(function, eval_str=True).parameters.items():
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise TypeError(f"the tool {tool} needs named parameters, or a schema")
        kind = str if parameter.annotation is parameter.empty else parameter.annotation
        notes = get_args(kind)[1:] if get_origin(kind) is Annotated else ()
        described = [Field(description=note) for note in notes if isinstance(note, str)]
        default = ... if parameter.default is parameter.empty else parameter.default
        # Under an alias, since a model keeps names such as `json` and `schema` for itself.
        fields[f"the_{name}"] = (Annotated[(kind, *described, Field(alias=name))], default)
    model = create_model("Arguments", __config__=ConfigDict(extra="forbid"), **fields)

    def check(arguments: Mapping[str, Any]) -> Mapping[str, Any]:
        try:
            return {name.removeprefix("the_"): value for name, value in model.model_validate(arguments)}
        except ValidationError as error:
            causes = (fault_at(problem["loc"], problem["msg"]) for problem in error.errors())
            raise Refusal("tool-arguments", tool=tool, cause="; ".join(causes)[:500]) from None

    schema = model.model_json_schema(schema_generator=_Untitled)
    return {key: value for key, value in schema.items() if key != "title"}, check


def from_schema(tool: str, schema: Mapping[str, Any]) -> tuple[Mapping[str, Any], Check]:
    def check(arguments: Mapping[str, Any]) -> Mapping[str, Any]:
        if cause := fault_in(arguments, schema):
            raise Refusal("tool-arguments", tool=tool, cause=cause)
        return arguments

    return schema, check
