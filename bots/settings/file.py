"""The settings file in the data folder: written by `chancery setup`, and read after all other sources."""

import os
import tempfile
from collections.abc import Mapping
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from core.texts import Refusal

FILE_NAME = "settings.env"


def saved_settings(home: Path) -> dict[str, str]:
    return {name: value for name, value in dotenv_values(stream=StringIO(_text(home))).items() if value}


def save_settings(home: Path, values: Mapping[str, str]) -> None:
    """All or nothing, for this user's eyes alone. Other lines and comments stay as they are."""
    kept = "".join(
        one.original.string for one in parse_stream(StringIO(_text(home))) if one.key not in values
    )
    lines = [kept.rstrip("\n")] if kept.strip() else []
    for name, value in values.items():
        escaped = value.replace("\\", "\\\\").replace("'", "\\'")
        lines.append(f"{name}='{escaped}'")
    try:
        with tempfile.TemporaryDirectory(dir=home, prefix=".settings-") as folder:
            draft = Path(folder, FILE_NAME)
            draft.touch(0o600)
            with draft.open("w", encoding="utf-8") as file:
                file.write("\n".join(lines) + "\n")
                file.flush()
                os.fsync(file.fileno())
            draft.replace(home / FILE_NAME)
    except OSError as error:
        raise Refusal("console-home", home=str(home), cause=error.strerror or "") from error


def unreadable(path: Path, error: OSError | UnicodeError) -> Refusal:
    cause = error.strerror if isinstance(error, OSError) else "not UTF-8"
    return Refusal("console-settings-file", path=str(path), cause=cause or "")


def _text(home: Path) -> str:
    path = home / FILE_NAME
    try:
        # A folder that cannot be entered is reported by the commands that need it.
        return path.read_text(encoding="utf-8") if os.path.isfile(path) else ""  # noqa: PTH113 (never raises)
    except (OSError, UnicodeError) as error:
        raise unreadable(path, error) from error
