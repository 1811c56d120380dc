"""Prompts are text files in a `prompts` folder beside the code that uses them."""

from functools import cache
from importlib.resources import files
from string import Template

LANGUAGE_NAMES = {"en": "English", "ru": "Russian"}  # as a prompt names them


class Prompts:
    def __init__(self, package: str) -> None:
        self._package = package

    def __call__(self, name: str, /, **values: object) -> str:
        """Raises KeyError for a value that the prompt needs and does not get."""
        return _template(self._package, name).substitute(values)


@cache
def _template(package: str, name: str) -> Template:
    return Template(files(package).joinpath("prompts", f"{name}.txt").read_text(encoding="utf-8").strip())
