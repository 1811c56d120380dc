"""The code team's settings."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeFloat, ValidationInfo, field_validator
from pydantic_settings import NoDecode

from bots.settings.access import EXAMPLES, People
from bots.settings.home import HomeSettings
from bots.settings.values import Commas

CHECKOUT, PLUGINS = "chancery", "plugins"  # the repositories that CHANCERY_SELF_CHANGE adds


def _named(example: str, name: str = r"\w[\w.-]*", between: str = ",") -> BeforeValidator:
    def read(value: object) -> object:
        if not isinstance(value, str):
            return value
        pairs: dict[str, str] = {}
        for item in filter(None, map(str.strip, re.split(between, value))):
            if not (found := re.fullmatch(rf"({name})\s*=\s*(.+)", item, re.DOTALL)):
                raise ValueError(f"{item!r} should look like {example}")
            if pairs.setdefault(found[1], found[2]) != found[2]:
                raise ValueError(f"{found[1]} is given twice")
        return pairs

    return BeforeValidator(read)


def _price(value: object) -> object:
    if isinstance(value, str) and value.count("/") != 1:
        raise ValueError(f"{value!r} should look like 0.1/0.3")
    return value.split("/") if isinstance(value, str) else value


def _absolute(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError as error:
        raise ValueError(f"{path} names nobody's home folder") from error


Place = Annotated[Path, AfterValidator(_absolute)]
Price = Annotated[tuple[NonNegativeFloat, NonNegativeFloat], BeforeValidator(_price)]


class CodeSettings(HomeSettings):
    self_change: bool = Field(
        False, description="`on` lets operators [change Chancery itself](code-setup.md#changing-itself)."
    )
    repos: Annotated[dict[str, Place], NoDecode, _named("shop=/srv/shop")] = Field(
        default_factory=dict, description="The code team's [git repositories](code-setup.md): `name=path,…`."
    )
    repo_branches: Annotated[dict[str, str], NoDecode, _named("shop=develop")] = Field(
        default_factory=dict,
        description="Where to merge: `name=branch,…`. Default: `main`, `master` or the current one.",
    )
    repo_tests: Annotated[
        dict[str, str], NoDecode, _named("shop=make test", between=r",(?=\s*[\w.-]+\s*=)")
    ] = Field(default_factory=dict, description="Test commands: `name=command,…`. Default: pytest.")
    repo_pythons: Annotated[dict[str, Place], NoDecode, _named("shop=/srv/env/bin/python")] = Field(
        default_factory=dict,
        description="Interpreters: `name=path,…`. Default: the repository's `.venv`, or Chancery's.",
    )

    sandbox: Literal["auto", "bubblewrap", "docker", "off"] = Field(
        "auto",
        description="`bubblewrap`, `docker`, or `off`, which runs no code. Default: the first that works.",
    )
    sandbox_image: str = Field(
        "", pattern=r"^(\w\S*)?$", description="Docker's image, with all that the tests need."
    )
    sandbox_read: Annotated[tuple[Place, ...], NoDecode, Commas] = Field(
        (), description="More folders that sandboxed code may read."
    )
    sandbox_seconds: int = Field(300, ge=1, description="For one run of the tests.")
    sandbox_memory_mb: int = Field(2048, ge=32, description="For all of its processes together.")
    sandbox_output_mb: int = Field(4, ge=1, description="How much it may print.")
    sandbox_disk_mb: int = Field(512, ge=1, description="How much it may write.")
    sandbox_processes: int = Field(128, ge=4, description="How many it may have at a time.")

    code_tokens: int = Field(200_000, ge=1, description="The budget of one `/code` run, in tokens.")
    code_seconds: int = Field(3600, ge=1, description="The same in seconds.")
    code_money: float = Field(1, gt=0, description="The same in the currency of `CHANCERY_PRICES`.")
    prices: Annotated[dict[str, Price], NoDecode, _named("mistral:NAME=0.1/0.3", r"[^\s=]+")] = Field(
        default_factory=dict,
        description="Of a million tokens in and out: `mistral:NAME=0.1/0.3,…`. Other models are free in a"
        " code run's budget; [`/usage`](usage.md) shows a cloud's as unpriced.",
    )

    operators: People = Field(
        (), description=f"Who may change Chancery itself: `{','.join(EXAMPLES)}`. Default: nobody."
    )
    self_test_seconds: int = Field(1800, ge=1, description="For the full tests of such a change.")
    self_start_seconds: int = Field(180, ge=1, description="How soon after it the bot must be healthy.")
    self_watch_seconds: int = Field(15, ge=0, description="How long it must then stay so.")

    @property
    def self_change_folder(self) -> Path:
        return self.home / "self-change"

    @field_validator("repos")
    @classmethod
    def _names_are_free(cls, repos: dict[str, Path], info: ValidationInfo) -> dict[str, Path]:
        if info.data.get("self_change") and (taken := repos.keys() & {CHECKOUT, PLUGINS}):
            raise ValueError(f"with CHANCERY_SELF_CHANGE, the name {min(taken)} is taken")
        return repos

    @field_validator("repo_branches", "repo_tests", "repo_pythons")
    @classmethod
    def _names_are_known(cls, values: dict[str, object], info: ValidationInfo) -> dict[str, object]:
        if "repos" in info.data and (unknown := values.keys() - {*info.data["repos"], CHECKOUT, PLUGINS}):
            raise ValueError(f"{min(unknown)} is not in CHANCERY_REPOS")
        return values
