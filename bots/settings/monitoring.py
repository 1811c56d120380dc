"""The health and metrics endpoints."""

from pydantic import Field

from bots.settings.addresses import ListeningOrOff, split_address
from bots.settings.home import HomeSettings


class MonitoringSettings(HomeSettings):
    health: ListeningOrOff = Field(
        "127.0.0.1:9464", description="Where `chancery run` serves `/health` and `/metrics`, or `off`."
    )

    @property
    def health_address(self) -> tuple[str, int] | None:
        return None if self.health == "off" else split_address(self.health)
