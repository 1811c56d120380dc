"""The questions before a new document."""

from core.turn import Turn


async def continue_interview(turn: Turn) -> bool:
    """Takes plain words as the answer that a new document waits for. False if they are not that."""
    return False
