"""The base of every group of settings: where they are read from, and in what order."""

from pathlib import Path
from typing import Annotated, Any

from platformdirs import user_data_path
from pydantic import AfterValidator, Field
from pydantic_settings import (
    BaseSettings,
    DotEnvSettingsSource,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bots.settings.file import FILE_NAME, saved_settings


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
        defer_build=True,  # most groups are only ever bases of `Settings`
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
