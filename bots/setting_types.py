"""The kinds of value that several groups of settings share."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator


def _split(value: object) -> object:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


def _person(key: str) -> str:
    if not re.fullmatch(r"telegram:-?\d+|slack:\w+", key):
        raise ValueError(f"{key!r} should look like telegram:123 or slack:U456")
    return key


Commas = BeforeValidator(_split)
Owner = Annotated[str, AfterValidator(_person)]
Allowed = Annotated[str, AfterValidator(lambda key: key if key == "*" else _person(key))]
