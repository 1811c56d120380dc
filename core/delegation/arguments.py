"""A tool's JSON Schema, which may be anything, put into the subset that every provider takes, and back."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from core.connectors.schemas import fault_in
from core.richtext import excerpt

Schema = Mapping[str, Any]

DEEPEST = 4  # below this a value is written as JSON in a string, which also ends recursive schemas
MOST_FIELDS = 60  # in all; providers refuse large schemas
MOST_CHOICES = 50
_SCALARS = ("string", "integer", "number", "boolean")
_AS_JSON: Schema = {"type": "json"}
_PLAIN_CHOICE = re.compile(r'[^"\\\x00-\x1f]+')  # OpenAI refuses a schema with a quote or a line break in one


class Unfit(Exception):
    """Says, in words for the model, what is wrong with the arguments."""


class Parameters:
    def __init__(self, schema: Schema) -> None:
        self._original, self._fields_left = schema, MOST_FIELDS
        shape = self._shape({"type": "object", **schema}, 0)
        self._root: Schema = shape if shape["type"] == "object" else {"type": "object", "fields": {}}
        self.names = list(self._root["fields"])

    @property
    def schema(self) -> dict[str, Any]:
        """Every field is required, and an optional one may be null."""
        return _strict(self._root)

    @property
    def described(self) -> str:
        """Servers constrain the answer by the schema, but do not show it to the model."""
        return "\n".join(
            f"- {name} ({_kind(field)}{', or null' * field['optional']}) {field['about']}".rstrip()
            for name, field in self._root["fields"].items()
        )

    def read(self, answer: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments that the tool takes. Raises Unfit."""
        arguments: dict[str, Any] = _restored(self._root, dict(answer))
        try:
            json.dumps(arguments, allow_nan=False, ensure_ascii=False).encode()
        except ValueError as error:
            raise Unfit("a value is not valid JSON") from error
        try:
            fault = fault_in(arguments, self._original)
        except Exception as error:  # the library may raise anything on a schema that is not one
            raise Unfit("this tool's schema is broken, so it cannot be used") from error
        if fault:
            raise Unfit(fault)
        return arguments

    def _shape(self, node: object, depth: int) -> Schema:
        node = self._flat(node)
        choices = [node["const"]] if "const" in node else _listed(node.get("enum"))
        choices = [one for one in choices if one is not None]
        if 0 < len(choices) <= MOST_CHOICES and all(isinstance(one, str) for one in choices):
            return {"type": "string", "enum": choices}
        kinds = [one for one in _listed(node.get("type")) or [node.get("type")] if one != "null"]
        kind = str(kinds[0]) if kinds and kinds[0] else "object" if "properties" in node else ""
        if kind in _SCALARS:
            return {"type": kind}
        if kind == "array" and depth < DEEPEST:
            return {"type": kind, "items": self._shape(node.get("items"), depth + 1)}
        if kind == "object" and depth < DEEPEST and (fields := self._fields(node, depth)):
            return {"type": kind, "fields": fields}
        return _AS_JSON

    def _fields(self, node: Schema, depth: int) -> dict[str, Schema]:
        properties, required = _mapping(node.get("properties")), _listed(node.get("required"))
        spare = max(self._fields_left - len(required), 0)
        optional = [name for name in properties if name not in required][:spare]
        names = [name for name in properties if name in required or name in optional]
        if depth and len(names) > self._fields_left:
            return {}
        self._fields_left -= len(names)
        return {
            name: {
                **self._shape(properties[name], depth + 1),
                "optional": name not in required,
                "about": excerpt(str(self._flat(properties[name]).get("description", "")), 120),
            }
            for name in names
        }

    def _flat(self, node: object, hops: int = 0) -> Schema:
        """With references followed, `allOf` merged, and the first alternative taken."""
        own = _mapping(node)
        if hops > DEEPEST:
            return {}
        options = [*_listed(own.get("anyOf")), *_listed(own.get("oneOf"))]
        options = [one for one in options if _mapping(one).get("type") != "null"]
        if len(options) > 1 and all("const" in _mapping(one) for one in options):
            options = [{"enum": [one["const"] for one in options]}]
        parts = [*_listed(own.get("allOf")), *options[:1]]
        if str(own.get("$ref")).startswith("#"):
            target: object = self._original
            for key in own["$ref"].split("/")[1:]:
                target = _mapping(target).get(key.replace("~1", "/").replace("~0", "~"))
            parts.append(target)
        flat: dict[str, Any] = {}
        for part in (*(self._flat(one, hops + 1) for one in parts), own):
            properties = {**flat.get("properties", {}), **_mapping(part.get("properties"))}
            required = [*flat.get("required", ()), *_listed(part.get("required"))]
            flat |= {**part, "required": required} | ({"properties": properties} if properties else {})
        return flat


def _strict(shape: Schema) -> dict[str, Any]:
    if shape["type"] == "object":
        fields = {
            name: {"anyOf": [_strict(one), {"type": "null"}]} if one["optional"] else _strict(one)
            for name, one in shape["fields"].items()
        }
        return {
            "type": "object",
            "properties": fields,
            "required": list(fields),
            "additionalProperties": False,
        }
    if shape["type"] == "array":
        return {"type": "array", "items": _strict(shape["items"])}
    if shape["type"] == "json" or not all(map(_PLAIN_CHOICE.fullmatch, shape.get("enum", ()))):
        return {"type": "string"}
    return {key: shape[key] for key in ("type", "enum") if key in shape}


def _kind(shape: Schema) -> str:
    if "enum" in shape:
        return "one of " + ", ".join(shape["enum"])
    if shape["type"] == "array":
        return f"list of {_kind(shape['items'])}"
    if shape["type"] == "object":
        return "{" + ", ".join(f"{name}: {_kind(one)}" for name, one in shape["fields"].items()) + "}"
    return "JSON in a string" if shape["type"] == "json" else str(shape["type"])


def _restored(shape: Schema, value: Any) -> Any:
    if shape["type"] == "object" and isinstance(value, dict):
        return {
            name: _restored(field, value[name])
            for name, field in shape["fields"].items()
            if name in value and not (field["optional"] and value[name] in (None, "", "null"))
        }
    if shape["type"] == "array" and isinstance(value, list):
        return [_restored(shape["items"], one) for one in value]
    if shape["type"] == "json" and isinstance(value, str):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _mapping(value: object) -> Schema:
    return value if isinstance(value, Mapping) else {}


def _listed(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else []
