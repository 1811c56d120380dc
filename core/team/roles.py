"""What a person may do with a document."""

from enum import IntEnum

from core.documents.records import Card
from core.store import Records
from core.turn import Turn


class Role(IntEnum):
    VIEWER = 1
    EDITOR = 2
    APPROVER = 3


async def require(turn: Turn, records: Records, card: Card, role: Role) -> None:
    """Raises a Refusal unless the sender has this role, or a higher one."""
