"""Code that is named at the start and imported on first use: most installations never need most of it."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class Deferred:
    """Stands for an async function."""

    name: str  # "package.module:function", or "package.module:Class.method"

    async def __call__(self, *arguments: Any, **named: Any) -> Any:
        return await resolve_name(self.name)(*arguments, **named)
