"""One measured figure."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: str  # as printed: "58 of 60"
    target: str = ""
    met: bool = True
    details: tuple[str, ...] = ()  # the cases that went wrong

    def __str__(self) -> str:
        verdict = f" (target: {self.target}; {'met' if self.met else 'MISSED'})" if self.target else ""
        return "\n".join((f"{self.name}: {self.value}{verdict}", *(f"  {line}" for line in self.details)))
