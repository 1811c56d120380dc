"""How far the last digest got in each document."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from core.preferences import Preference, Preferences


@dataclass(frozen=True)
class Mark:
    version: int = 0
    events: list[str] = field(default_factory=list)  # such as "proposed P3"; see `survey.events_of`
    findings: list[str] | None = None  # the check's, each as a short hash; None if it has not been run


async def read_marks(preferences: Preferences, name: Preference, scope: str) -> dict[int, Mark]:
    stored = json.loads(await preferences.get(name, scope) or "{}")
    # Older marks are a version's number alone.
    return {int(key): Mark(one) if isinstance(one, int) else Mark(**one) for key, one in stored.items()}


async def move_marks(preferences: Preferences, since: Preference, scope: str, to: Mapping[int, Mark]) -> None:
    """Looking with `/digest now` takes nothing from the scheduled digest, but the reverse does."""
    for name in {since, Preference.DIGEST_SEEN} if to else ():
        marks = await read_marks(preferences, name, scope) | dict(to)
        await preferences.set(name, scope, json.dumps({key: asdict(one) for key, one in marks.items()}))
