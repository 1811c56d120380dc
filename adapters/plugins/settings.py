"""Fills a plugin's pydantic model from the variables that Chancery's own settings come from."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, SecretStr, ValidationError
from pydantic.fields import FieldInfo

from core.texts import Refusal

Model = TypeVar("Model", bound=BaseModel)

_NEXT_PAIR = re.compile(r",(?=\s*[\w.-]+\s*=)")  # so that a value may hold a comma
_LOGIN = re.compile(r"\w+://([^/:@]*:[^/]+)@")


class Unconfigured(BaseException):
    """Ends `setup`, past any `except Exception` of the plugin's own."""


def variables_of(plugin: str, model: type[BaseModel]) -> dict[str, FieldInfo]:
    return {_variable(plugin, name, field): field for name, field in model.model_fields.items()}


def read_settings(plugin: str, model: type[Model], variables: Mapping[str, str]) -> Model:
    names, values = {}, {}
    for name, field in model.model_fields.items():
        key = field.alias or name
        names[key] = variable = _variable(plugin, name, field)
        if variable in variables:
            values[key] = _shaped(variable, variables[variable], field.annotation)
    try:
        return model.model_validate(values)
    except ValidationError as error:
        if not values:
            raise Unconfigured from None
        # Not chained, and without the input: it may be a secret.
        raise _refusal(error, names) from None


def secrets_in(value: object) -> Iterator[str]:
    if isinstance(value, SecretStr):
        yield value.get_secret_value()
    elif isinstance(value, str) and (found := _LOGIN.match(value)):
        yield found[1]
    elif isinstance(value, BaseModel):
        yield from secrets_in(dict(value))
    elif isinstance(value, Mapping | list | tuple | set | frozenset):
        for one in value.values() if isinstance(value, Mapping) else value:
            yield from secrets_in(one)


def _variable(plugin: str, name: str, field: FieldInfo) -> str:
    return (field.alias or f"CHANCERY_{plugin}_{name}").upper()


def _shaped(variable: str, text: str, annotation: Any) -> object:
    """A list is `a,b` and a mapping `a=1,b=2`. JSON serves where that cannot."""
    kind = _kind(annotation)
    if issubclass(kind, str | bytes) or not issubclass(kind, Collection | BaseModel):
        return text
    if text.lstrip().startswith(("[", "{")):
        with suppress(ValueError):  # such as [::1]:80
            return json.loads(text)
    if not issubclass(kind, Mapping | BaseModel):
        return [item.strip() for item in text.split(",") if item.strip()]
    pairs: dict[str, str] = {}
    for item in _NEXT_PAIR.split(text):
        if not (found := re.fullmatch(r"\s*([\w.-]+)\s*=\s*(\S.*?)\s*", item, re.DOTALL)):
            raise Refusal("plugin-setting-pairs", variable=variable)
        if pairs.setdefault(found[1], found[2]) != found[2]:
            raise Refusal("plugin-setting-twice", variable=variable, name=found[1])
    return pairs


def _kind(annotation: Any) -> type:
    origin = get_origin(annotation)
    if origin in (Annotated, Union, UnionType):
        return _kind(next(one for one in get_args(annotation) if one is not NoneType))
    kind = origin or annotation
    return kind if isinstance(kind, type) else str


def _refusal(error: ValidationError, names: Mapping[str, str]) -> Refusal:
    missing, wrong = [], []
    for problem in error.errors():
        place = [names.get(str(key), str(key)) for key in problem["loc"][:1]]
        if problem["type"] == "missing" and len(problem["loc"]) == 1:
            missing += place
        else:
            wrong.append(": ".join([*place, problem["msg"].removeprefix("Value error, ")]))
    if missing:
        return Refusal("plugin-settings-missing", variables=", ".join(missing))
    return Refusal("plugin-settings-wrong", cause="; ".join(dict.fromkeys(wrong)))
