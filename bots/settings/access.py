"""Who is admitted without a code."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field
from pydantic_settings import NoDecode

from adapters.messengers import declared
from bots.settings.home import HomeSettings
from bots.settings.values import Commas

EXAMPLES = [f"{kind.name}:{kind.example_id}" for kind in declared()]


def _person(key: str) -> str:
    name, _, user = key.partition(":")
    if not any(kind.name == name and re.fullmatch(kind.id_shape, user) for kind in declared()):
        raise ValueError(f"{key!r} should look like {' or '.join(EXAMPLES)}")
    return key


People = Annotated[tuple[Annotated[str, AfterValidator(_person)], ...], NoDecode, Commas]
_Allowed = Annotated[str, AfterValidator(lambda key: key if key == "*" else _person(key))]


class AccessSettings(HomeSettings):
    owners: People = Field((), description=f"`{','.join(EXAMPLES)}`")
    allow: Annotated[tuple[_Allowed, ...], NoDecode, Commas] = Field(
        (), description="People admitted without a code, in the same form; `*` admits everyone."
    )
