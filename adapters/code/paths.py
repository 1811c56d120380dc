"""Which paths a patch may name."""

import re
import unicodedata
from collections.abc import Mapping

from core.texts import Refusal

LONGEST_NAME, LONGEST_PATH = 255, 1024


def folded(path: str) -> str:
    """As the most lenient file system would see it: macOS ignores case and joiners, Windows final dots."""
    visible = "".join(c for c in unicodedata.normalize("NFKC", path) if unicodedata.category(c) != "Cf")
    return "/".join(part.rstrip(". ") for part in visible.casefold().split("/"))


def printable(path: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in path[:200])


def check_path(path: str) -> None:
    if any(re.match(r"(\.git|git~\d)($|:)", part) for part in folded(path.replace("\\", "/")).split("/")):
        raise Refusal("workshop-path-git", path=printable(path))
    if (
        re.search(r"[\x00-\x1f\x7f\\\ud800-\udfff]|^[A-Za-z]:", path)
        or len(path.encode()) > LONGEST_PATH
        or any(not folded(part) or len(part.encode()) > LONGEST_NAME for part in path.split("/"))
    ):
        raise Refusal("workshop-path-outside", path=printable(path))


def check_places(written: list[str], modes: Mapping[str, str]) -> None:
    """`modes` has what stays in the tree. No file may go through a link, or take a folder's place."""

    def parts(path: str, mode: str) -> list[tuple[str, str]]:
        return [(path[: slash.start()], "folder") for slash in re.finditer("/", path)] + [(path, mode)]

    exact = dict(part for path, mode in modes.items() for part in parts(path, mode))
    taken = {name.casefold(): (name, kind) for name, kind in exact.items()}
    for path in written:
        for name, kind in parts(path, "100644"):
            known = (name, exact[name]) if name in exact else taken.setdefault(name.casefold(), (name, kind))
            if known[1] in ("120000", "160000"):
                raise Refusal("workshop-path-link", path=path, link=printable(known[0]))
            if known[0] != name or (known[1] == "folder") != (kind == "folder"):
                raise Refusal("workshop-path-taken", path=path, other=printable(known[0]))
