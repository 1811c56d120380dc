"""The machine that Chancery runs on: its metrics and, by access level, files and commands in the sandbox."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from adapters.plugins.api import Api
from core.texts import Phrase

LONG_SECONDS = 3600  # the sandbox's own limit comes first


def _absolute(folder: Path) -> Path:
    if not (expanded := Path(folder).expanduser()).is_absolute():
        raise ValueError(f"{folder} should be a full path")
    return expanded


class Settings(BaseModel):
    access: Literal["off", "metrics", "read", "write", "commands"] = Field(
        description="What sub-agents may do [on this machine](connectors.md#host): `metrics`, `read`, `write`"
        " or `commands`. Each includes those before it."
    )
    folders: tuple[Annotated[Path, AfterValidator(_absolute)], ...] = Field(
        (), description="The only folders whose files they can reach."
    )
    full_percent: int = Field(90, ge=1, le=100, description="From when a disk or the memory is reported.")

    @model_validator(mode="after")
    def _has_folders(self) -> Self:
        if self.access not in ("off", "metrics") and not self.folders:
            raise ValueError(f"CHANCERY_HOST_ACCESS={self.access} needs CHANCERY_HOST_FOLDERS")
        return self


def setup(api: Api) -> None:
    settings = api.settings(Settings)
    if settings.access == "off":
        return
    from adapters.connectors.host.files import Folders
    from adapters.connectors.host.metrics import Gauges

    gauges = Gauges(api, settings.folders, settings.full_percent)
    about = Phrase("about-host-metrics")
    api.tool("metrics", about, effect="reads", roles=["sysadmin"])(gauges.report)
    api.source("health", Phrase("about-host-health"), seconds=300)(gauges.alarms)
    if settings.access == "metrics":
        return

    folders = Folders(api, settings.folders, writable=settings.access != "read")
    readers = ["archivist", "coder", "tester", "sysadmin"]
    api.background(folders.check)
    about = Phrase("about-host-list")
    api.tool("list", about, effect="reads", roles=readers)(folders.list_folder)
    api.tool("read", Phrase("about-host-read"), effect="reads", roles=readers, seconds=240)(folders.read)
    api.tool("search", Phrase("about-host-search"), effect="reads", roles=readers)(folders.search)
    if settings.access == "read":
        return

    api.tool("write", Phrase("about-host-write"), roles=["coder", "sysadmin"])(folders.write)
    if settings.access == "commands":
        about = Phrase("about-host-run")
        api.tool("run", about, roles=["coder", "tester", "sysadmin"], seconds=LONG_SECONDS)(folders.run)
