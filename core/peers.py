"""Word to and from the other processes that share the database."""

import uuid
from collections import defaultdict
from collections.abc import Callable


class Peers:
    """On its own, as with SQLite, a process has none: nothing is sent or heard.

    Word is a hint. It may be lost, so what must hold stands in the database, or expires.
    """

    alone = True

    def __init__(self) -> None:
        self.name = uuid.uuid4().hex[:12]
        self._hearers: defaultdict[str, list[Callable[[str, str], None]]] = defaultdict(list)

    def tell(self, topic: str, words: str = "") -> None:
        """Returns at once, and keeps the order. At most 7,000 bytes, and never a person's text."""

    def listen(self, topic: str, hear: Callable[[str, str], None]) -> None:
        """`hear` gets the words and the sender's name, and never this process's own."""
        self._hearers[topic].append(hear)

    def deliver(self, topic: str, words: str, sender: str) -> None:
        for hear in self._hearers[topic] if sender != self.name else ():
            hear(words, sender)
