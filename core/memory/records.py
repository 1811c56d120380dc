from typing import Protocol


class Memories(Protocol):
    pass
