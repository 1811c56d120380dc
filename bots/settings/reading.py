"""Reading the settings so that one wrong value hides no other."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from dotenv import load_dotenv
from pydantic import ValidationError

from bots.logs import conceal
from bots.settings import Settings
from bots.settings.file import saved_settings, unreadable
from bots.settings.values import Mismatch
from core.texts import Refusal

VARIABLES = {Settings.variable(field): field for field in Settings.model_fields}


class Unusable(Refusal):
    """A default is wrong itself, as the machine's time zone may be."""


def usable_settings(given: Mapping[str, str | None] | None = None) -> tuple[Settings, list[str]]:
    """With defaults in place of the wrong ones, and what is wrong with those. `given` goes by variable."""
    try:
        load_dotenv(".env")  # libraries read theirs, such as HF_TOKEN and HTTPS_PROXY, from the environment
    except (OSError, UnicodeError) as error:
        raise unreadable(Path(".env"), error) from error
    values: dict[str, Any] = dict(given or {})
    problems: list[str] = []
    while True:
        try:
            settings = Settings(**{_key(variable): value for variable, value in values.items()})
            break
        except ValidationError as error:
            before = dict(values)
            for problem, variables in _problems(error):
                problems.append(problem)
                values |= {variable: _default(variable) for variable in variables}
            if values == before:
                raise Unusable("settings-unusable", problems="\n".join(dict.fromkeys(problems))) from None
    for variable, value in saved_settings(settings.home).items():
        if variable not in VARIABLES:
            os.environ.setdefault(variable, value)
    conceal(settings.secrets)
    return settings, problems


def _problems(error: ValidationError) -> Iterator[tuple[str, Sequence[str]]]:
    """Each in words that name a variable at fault, and all the variables that are."""
    for one in error.errors():
        words, cause = one["msg"].removeprefix("Value error, "), one.get("ctx", {}).get("error")
        if not isinstance(cause, Mismatch):
            variable = Settings.variable(str(one["loc"][0]))
            yield f"{variable}: {words}", [variable]
        elif any(variable in words for variable in cause.variables):
            yield words, cause.variables
        else:
            yield f"{', '.join(cause.variables)}: {words}", cause.variables


def _default(variable: str) -> Any:
    return Settings.model_fields[VARIABLES[variable]].get_default(call_default_factory=True)


def _key(variable: str) -> str:
    return Settings.model_fields[VARIABLES[variable]].alias or VARIABLES[variable]
