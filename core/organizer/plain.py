from core.turn import Turn


async def understand(turn: Turn) -> bool:
    """False if the words ask for nothing of this kind."""
    return False
