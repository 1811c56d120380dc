"""Repeating a step until a passing fault has passed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from core.delivery.platform import Throttled, Unauthorized, Unreachable
from core.store import StoreUnavailable

log = logging.getLogger(__name__)
T = TypeVar("T")

FIRST_BACKOFF, LONGEST_BACKOFF = 0.5, 30.0


async def persist(
    step: Callable[[], Awaitable[T]],
    longest: float = LONGEST_BACKOFF,
    *,
    first: float = FIRST_BACKOFF,
    final: tuple[type[Exception], ...] = (),
) -> T:
    """The pauses grow from `first` to `longest` seconds. An error in `final` is not waited out."""
    backoff = first
    while True:
        try:
            return await step()
        except final:
            raise
        except Throttled as throttled:
            await asyncio.sleep(throttled.seconds)
        except (Unreachable, Unauthorized, StoreUnavailable) as error:
            log.warning("Trying again in %.1f s: %s", backoff, error)
            await asyncio.sleep(backoff)
            backoff = min(2 * backoff, longest)
