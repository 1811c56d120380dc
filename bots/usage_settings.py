"""The fallback model's setting."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from bots.settings_file import HomeSettings


def _one_model(name: str) -> str:
    if not re.fullmatch(r"\w+:[^\s,]+", name.strip()):
        raise ValueError(f"{name!r} should be one model's name, such as ollama:NAME or mistral:NAME")
    return name.strip()


class UsageSettings(HomeSettings):
    fallback_model: Annotated[str, AfterValidator(_one_model)] | None = Field(
        None,
        description="[Answers when the model cannot](models.md#a-fallback-model). If it is a cloud's, text"
        " then goes there. Default: none.",
    )
