"""The web page: its files, and the JSON that it talks. Its source is in the repository's `web/`."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")


def is_built() -> bool:
    return (STATIC / "index.html").is_file()
