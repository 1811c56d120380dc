"""House styles as TOML: a person's files, and the shipped ones."""

import json
import re
import tomllib
from dataclasses import asdict, fields, replace
from functools import cache
from importlib.resources import files
from typing import Any

from charset_normalizer import from_bytes

from core.style.fields import values_of
from core.style.house import HouseStyle, stance_named
from core.texts import LANGUAGES, Refusal, language_of

KINDS = ("law", "policy", "contract", "specification")
MAX_STYLE_BYTES = 256 * 1024

_ENCODINGS = ["utf_16", "utf_32", "cp1251", "cp1252"]
_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")
# Proper strings and comments are matched first, so that the quotation marks inside them stay.
_CURLY = re.compile(
    r'""".*?"""|"(?:[^"\\\n]|\\.)*"(?=[ \t]*(?:[,\]}#=\n]|\Z))|#[^\n]*'
    r"""|[“”„«‘"](?P<words>[^\n]{0,5000}?)[”“»’"](?=[ \t]*(?:,\s*[“”„«‘"\]#]|,?[ \t]*(?:\n|\Z)|[\]#]))""",
    re.DOTALL,
)


def read_style(content: bytes) -> HouseStyle:
    """Raises a Refusal that names the line or the key."""
    refuse_large(len(content))
    try:
        text = content.decode()
    except UnicodeDecodeError:
        text = str(from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best() or "\0")
    if "\0" in text:
        raise Refusal("style-not-text")
    return restyled(HouseStyle(), text)


def refuse_large(size: int) -> None:
    if size > MAX_STYLE_BYTES:
        raise Refusal("style-too-large", limit=MAX_STYLE_BYTES // 1024)


def restyled(style: HouseStyle, toml: str) -> HouseStyle:
    """The style with the keys that the TOML names changed. Its `base` takes the style's place."""
    table = _table(toml)
    base = table.pop("base", None)
    values = values_of(HouseStyle, table)
    if base is not None:
        own_words = " ".join(str(values.get(key, "")) for key in ("name", "persona", "tone", "facts"))
        language = values.get("language") or language_of(own_words)
        if not (found := shipped_named(str(base), language)):
            raise Refusal("style-key-choice", key="base", choices=", ".join(KINDS))
        style = found
    style = replace(style, **values)
    return replace(style, stance=stance_named(style.stance))


def write_style(style: HouseStyle) -> str:
    lines, tables = [], []
    for key, value in asdict(style).items():
        if value and isinstance(value, tuple) and isinstance(value[0], dict):
            usual = {field.name: field.default for field in fields(getattr(style, key)[0])}
            for entry in value:
                tables += ["", f"[[{key}]]", *(_line(k, v) for k, v in entry.items() if v != usual[k])]
        elif value is not None:
            lines.append(_line(key, value))
    return "\n".join([*lines, *tables, ""])


@cache
def shipped(kind: str, language: str) -> HouseStyle:
    return restyled(
        HouseStyle(), files(__package__).joinpath("shipped", f"{kind}-{language}.toml").read_text("utf-8")
    )


def shipped_named(words: str, language: str) -> HouseStyle | None:
    """By "law" (in the language given), "law-ru" or "закон"."""
    words = " ".join(words.lower().split())
    for kind in KINDS:
        if words == kind:
            return shipped(kind, language)
        for own in LANGUAGES:
            if words in (f"{kind}-{own}", f"{kind} {own}", shipped(kind, own).name.lower()):
                return shipped(kind, own)
    return None


def _table(toml: str) -> dict[str, Any]:
    toml = _FENCE.sub("", re.sub(r"\r\n?", "\n", toml.lstrip("\ufeff")))
    try:
        table = tomllib.loads(toml)
    except (ValueError, RecursionError):
        toml = _CURLY.sub(_straightened, toml.replace("\xa0", " "))
        try:
            table = tomllib.loads(toml)
        except (ValueError, RecursionError) as error:
            lines = toml.rstrip().split("\n")
            found = re.search(r"at line (\d+)", str(error))
            line = min(int(found[1]), len(lines)) if found else len(lines)
            raise Refusal("style-syntax", line=str(line), words=lines[line - 1].strip()[:80]) from error
    if not table:
        raise Refusal("style-empty")
    return table


def _straightened(found: re.Match[str]) -> str:
    return found[0] if found["words"] is None else _written(found["words"])


def _line(key: str, value: object) -> str:
    if isinstance(value, tuple) and len(_written(value)) > 80:
        return "\n".join([f"{key} = [", *(f"    {_written(one)}," for one in value), "]"])
    return f"{key} = {_written(value)}"


def _written(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
