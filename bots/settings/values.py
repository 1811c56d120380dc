"""What several groups of settings share: lists, and the error for values that do not go together."""

from typing import Annotated

from pydantic import BeforeValidator, SecretStr
from pydantic_settings import NoDecode


class Mismatch(ValueError):
    """With these variables at their defaults, the other settings can still be used."""

    def __init__(self, complaint: str, *variables: str) -> None:
        super().__init__(complaint)
        self.variables = variables


def _split(value: object) -> object:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


Commas = BeforeValidator(_split)
Words = Annotated[tuple[str, ...], NoDecode, Commas]
Secrets = Annotated[tuple[SecretStr, ...], NoDecode, Commas]
