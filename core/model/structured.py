"""Answers in a fixed form: constrained by a schema, validated, asked for once more, then refused."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from langchain_core.utils.json_schema import dereference_refs
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from core.model.caller import Composer
from core.model.port import Answer, ModelFailure, Request
from core.model.window import Window

LONGEST_COMPLAINT = 300  # characters, which a prompt must leave room for
_OBJECT = re.compile(r'\{\s*["}].*', re.DOTALL)


class Form(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)


F = TypeVar("F", bound=Form)


class Malformed(ModelFailure):
    """Neither answer was in the form. `prose` is the first, if it did not even try to be JSON."""

    def __init__(self, prose: Answer | None) -> None:
        super().__init__("model-malformed")
        self.prose = prose


def bounded(**limits: int) -> Any:
    """A field with limits, such as `maxLength`, that stop a model rambling but never fail an answer."""
    return Field(json_schema_extra=dict(limits))


def schema_of(form: type[Form]) -> dict[str, Any]:
    """In the subset that every provider takes: no references, no titles, no optional fields."""

    def plain(node: Mapping[str, Any]) -> dict[str, Any]:
        kept = {key: node[key] for key in node.keys() - {"$defs", "title", "description", "default"}}
        if "items" in node:
            kept["items"] = plain(node["items"])
        if fields := node.get("properties"):
            kept["properties"] = {name: plain(field) for name, field in fields.items()}
            kept |= {"required": list(fields), "additionalProperties": False}
        return dict(sorted(kept.items()))

    return plain(dereference_refs(form.model_json_schema()))


async def structured(
    ask: Callable[[Composer], Awaitable[Answer]],
    compose: Composer,
    form: type[F],
    fault: Callable[[F], str] = lambda _: "",
    *,
    prose_will_do: bool = False,
) -> F:
    """`fault` says, in words for the model, what is wrong with an answer of the right form.

    The second answer is returned even with such a fault, for the caller to use what is sound in it.
    With `prose_will_do`, an answer in prose is not asked for again. Raises Malformed.
    """
    complaint, faulty, prose = "", None, None
    for _ in range(2):
        answer = await ask(partial(_request, compose, form, complaint))
        if not (found := _OBJECT.search(answer.text)):
            prose, complaint = prose or answer, "it was not JSON"
            if prose_will_do:
                break
            continue
        try:
            value = form.model_validate_json(found[0][: found[0].rfind("}") + 1])
        except ValidationError as error:
            complaint = "it was too long" if answer.cut_off else _first_problem(error)
            continue
        if not (complaint := fault(value)):
            return value
        faulty = value
    if faulty is None:
        raise Malformed(prose)
    return faulty


def _request(compose: Composer, form: type[Form], complaint: str, window: Window) -> Request:
    request = compose(window)
    *earlier, last = request.messages
    if complaint:
        again = f"\n\nAnswer again. Your first answer was refused: {complaint}"
        last = replace(last, text=last.text + again[:LONGEST_COMPLAINT])
    return replace(request, messages=[*earlier, last], schema=request.schema or schema_of(form))


def _first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    return f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}".lstrip(": ")
