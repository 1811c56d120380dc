"""The sub-agents' settings."""

from pydantic import Field

from bots.settings.home import HomeSettings


class DelegationSettings(HomeSettings):
    delegates_at_once: int = Field(
        2,
        ge=1,
        description="How many [sub-agents](delegation.md) work at a time, over all chats and workers.",
    )
    delegate_steps: int = Field(8, ge=1, le=100, description="A sub-agent's steps, unless `steps=` says.")
    delegate_most_steps: int = Field(30, ge=1, le=100, description="The most that `steps=` may ask for.")
    approval_hours: float = Field(24, gt=0, le=8760, description="How long an action waits for an owner.")
