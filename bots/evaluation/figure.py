"""One measured figure."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: str  # as printed: "58 of 60"
    target: str = ""
    met: bool = True
    details: tuple[str, ...] = ()  # the cases that went wrong
