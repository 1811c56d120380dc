"""The commands that come with the product, as definitions like anyone's: `shipped/NAME-LANGUAGE.txt`."""

from importlib.resources import files

ARGUMENTS = {
    "explain": "N|TEXT",
    "translate": "N|all|TEXT [LANGUAGE]",
    "proofread": "N|all|TEXT",
    "obligations": "[N]",
}


def source(name: str, language: str) -> str | None:
    if name not in ARGUMENTS:
        return None
    return files("core.workflows").joinpath("shipped", f"{name}-{language}.txt").read_text("utf-8").strip()
