from typing import Protocol


class WebRecords(Protocol):
    pass
