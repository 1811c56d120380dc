"""The settings file in the data folder: written by `chancery setup`, and read after all other sources."""

import os
import tempfile
from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from typing import Annotated, Any

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import AfterValidator, Field
from pydantic_settings import (
    BaseSettings,
    DotEnvSettingsSource,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from core.texts import Refusal

FILE_NAME = "settings.env"


def _usual_home() -> Path:
    return user_data_path("chancery", appauthor=False)


class _Saved(InitSettingsSource):
    def __call__(self) -> dict[str, Any]:
        home = Path(self.current_state.get("home") or _usual_home()).expanduser()
        if not saved_settings(home):
            return {}
        values = DotEnvSettingsSource(self.settings_cls, env_file=home / FILE_NAME)()
        return {name: value for name, value in values.items() if name != "home"}


class HomeSettings(BaseSettings):
    """The one setting that says where the others are saved."""

    model_config = SettingsConfigDict(
        env_prefix="CHANCERY_",
        env_file=".env",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    home: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] = Field(
        default_factory=_usual_home,
        description="The data folder. Default: `chancery` in the user's data directory.",
    )

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, dotenv_settings, _Saved(settings_cls, {})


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
