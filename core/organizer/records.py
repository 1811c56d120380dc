from typing import Protocol


class Organizer(Protocol):
    pass
