"""`{name}` and `{name or default}` in a prompt. Any other brace is text, and so is `{{name}}`."""

import re
from collections.abc import Iterable, Mapping

INPUT, QUOTE, LANGUAGE, RESULT, REST = "input", "quote", "language", "result", "rest"
GIVEN = (INPUT, QUOTE, LANGUAGE)  # before the first step
NAME = re.compile(r"[^\W\d]\w{0,39}")

_RUSSIAN = {"ввод": INPUT, "цитата": QUOTE, "язык": LANGUAGE, "результат": RESULT, "остаток": REST}
_INSIDE = rf"(?:{NAME.pattern})(?: (?:or|или) [^{{}}]+)?"
_BRACES = re.compile(rf"\{{(\{{{_INSIDE}\}})\}}|\{{ ?({NAME.pattern})(?: (?:or|или) ([^{{}}]+))? ?\}}")
_ADDED = re.compile(r"\n\n\{(\w+) or  \}")  # optional, with a blank default


def value_name(typed: str) -> str:
    return _RUSSIAN.get(typed.lower(), typed.lower())


def named_in(template: str, *, only_required: bool = False) -> list[str]:
    """Once for each use."""
    found = _BRACES.finditer(template)
    return [value_name(one[2]) for one in found if one[2] and not (only_required and one[3])]


def followed_by(template: str, names: Iterable[str]) -> str:
    """Adds a paragraph for each of these values that turns out not to be empty."""
    return "\n\n".join([template, *(f"{{{name} or  }}" for name in names)])


def filled(template: str, values: Mapping[str, str]) -> str:
    """In one pass, so braces within a value stay as they are. So does a name that has no value."""

    def value(found: re.Match[str]) -> str:
        literal, name, default = found.groups()
        if literal or value_name(name) not in values:
            return literal or found[0]
        return values[value_name(name)] or default or ""

    template = _ADDED.sub(lambda added: added[0] if values.get(added[1]) else "", template)
    return _BRACES.sub(value, template).strip()
