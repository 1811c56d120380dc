"""The heartbeat, in an export and an erasure."""

from collections.abc import Callable

from sqlalchemy import Executable, Table

from storage.privacy.erasure import Erasure
from storage.privacy.trail import Trail

EXPORTED: dict[Table, Callable[[Trail], Executable] | None] = {}
ERASURES: dict[Table, Callable[[Erasure], None]] = {}
