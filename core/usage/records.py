"""What the models have cost, as stored."""

from typing import Protocol


class Usage(Protocol): ...
