from dataclasses import dataclass, field

from adapters.models.cloud.keys import KeyRing


@dataclass(frozen=True)
class Account:
    url: str
    key: str = field(repr=False)
    company: str | None  # None: a server of the owner's choosing
    ring: KeyRing | None = None  # all of its keys, shared by its models; None: that one alone
