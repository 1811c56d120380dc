from dataclasses import dataclass, field


@dataclass(frozen=True)
class Account:
    url: str
    key: str = field(repr=False)
    company: str | None  # None: a server of the owner's choosing
