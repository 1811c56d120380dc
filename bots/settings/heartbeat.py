"""The heartbeat's settings."""

from pydantic import Field

from bots.settings.home import HomeSettings


class HeartbeatSettings(HomeSettings):
    heartbeat_seconds: int = Field(
        600, ge=1, le=86400, description="How long a new [heartbeat](heartbeat.md) sleeps."
    )
    heartbeat_budget: int = Field(
        60, ge=0, le=100_000, description="Its model calls a day. Only an owner may give a chat more."
    )
    heartbeat_steps: int = Field(3, ge=1, description="How many tools it may use in one waking.")
    heartbeat_poll_seconds: float = Field(60, gt=0, description="How long a source has to answer a poll.")
