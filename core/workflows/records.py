from typing import Protocol


class StoredCommands(Protocol):
    pass
