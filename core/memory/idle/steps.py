"""The idle job's steps, in their order. Each stores its results and its place in one transaction."""

from core.memory.idle.comparing import compare
from core.memory.idle.extracting import extract, relate
from core.memory.idle.reflecting import reflect
from core.memory.idle.work import Work


async def take_step(work: Work) -> bool:
    """False if there was nothing to do."""
    for step in (extract, relate, compare, reflect):
        if await step(work):
            return True
    return False
