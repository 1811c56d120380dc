from typing import Protocol


class CodeRuns(Protocol):
    pass
