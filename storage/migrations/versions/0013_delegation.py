"""Sub-agents, and the actions that wait for an owner."""

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    pass
