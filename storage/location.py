"""Where a database URL points."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

CHECKPOINT_SCHEMA = "chancery_checkpoints"  # in PostgreSQL


def sqlite_file(url: str) -> Path | None:
    """With links resolved. None for another kind of database, one in memory, or a malformed URL."""
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        return None
    name = parsed.database or ""
    if "uri" in parsed.query and name.startswith("file:"):
        name = unquote(urlsplit(name).path)
    is_file = parsed.get_backend_name() == "sqlite" and name not in ("", ":memory:")
    return Path(name).resolve() if is_file else None
