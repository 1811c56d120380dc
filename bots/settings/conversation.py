"""How messages are taken in, and what is kept of them."""

from pydantic import Field

from bots.settings.home import HomeSettings


class ConversationSettings(HomeSettings):
    rate_limits: bool = Field(
        True,
        description="`off` lifts send pacing and per-person limits, for benchmarks; a 429 is still obeyed.",
    )
    messages_per_minute: int = Field(30, ge=1, description="How many one person may send.")
    paste_seconds: float = Field(
        2, ge=0, description="How long a long paste or an album waits for its next piece."
    )
    keep_messages: int = Field(6, ge=1, description="The last messages that are never folded into a summary.")
    idle_seconds: float = Field(
        300, ge=0, description="How long a model host must be unused before background work."
    )
    memory_extraction: bool = Field(
        True, description="`off`: [memory](memory.md) holds only what it is told, and never calls a model."
    )
