"""Who is ahead of whom at a model, so that those who wait can be told."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Line:
    def __init__(self) -> None:
        self._standing: defaultdict[str | None, list[object]] = defaultdict(list)

    @contextmanager
    def joined(self, model: str | None) -> Iterator[Callable[[], int]]:
        """Yields the function that says how many are ahead."""
        standing, me = self._standing[model], object()
        standing.append(me)
        try:
            yield lambda: standing.index(me) if me in standing else 0
        finally:
            standing.remove(me)
