"""Paths as models write them."""

import re
from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

_PROSE = frozenset({".md", ".rst", ".txt", ".adoc"})
_SUFFIXES = (
    "py pyi js jsx mjs cjs ts tsx go rs java kt rb php c h cc cpp hpp cs swift sh sql html css vue "
    "json toml yaml yml ini cfg xml csv md rst txt"
)
_USUAL = re.compile(rf".+\.(?:{_SUFFIXES.replace(' ', '|')})|(?:.*/)?(?:Makefile|Dockerfile)")
_WORD = re.compile(r"[\w./\\-]*\w")
_TEST = re.compile(
    r"(?:^|/)(?:tests?|__tests__|spec)/|(?:^|/)(?:test_[^/]*|tests?\.py|conftest\.py)$|[._](?:test|spec)\.\w+$"
)


def is_test(path: str) -> bool:
    return bool(_TEST.search(path))


def is_prose(path: str) -> bool:
    return PurePosixPath(path).suffix in _PROSE


def is_inside(path: str) -> bool:
    """A first look, to tell the model. The repository has the last word."""
    return bool(path) and not {"", "..", ".git"} & set(path.lower().split("/"))


def paths_in(text: str, known: Collection[str]) -> list[str]:
    words = (word.replace("\\", "/") for word in _WORD.findall(text))
    return [word for word in words if _USUAL.fullmatch(word) or ("." in word and word in known)]


def resolved(path: str, known: Collection[str], likely: Sequence[str] = ()) -> str:
    """The file that is meant, where folders were left out or made up."""
    path = path.strip().replace("\\", "/").removeprefix("./")
    if path in known or path in likely or not is_inside(path.lstrip("/")):
        return path
    longer = [one for one in likely if path.endswith(f"/{one}")]
    for found in (longer, *([one for one in some if one.endswith(f"/{path}")] for some in (likely, known))):
        if len(found) == 1:
            return found[0]
    return path


def module_of(path: str) -> str:
    """As Python imports it."""
    return path.removeprefix("src/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")
