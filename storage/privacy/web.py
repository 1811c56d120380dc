from collections.abc import Callable

from sqlalchemy import Executable, Table

from storage import tables as t
from storage.privacy.erasure import Erasure
from storage.privacy.trail import Trail

EXPORTED: dict[Table, Callable[[Trail], Executable] | None] = {t.web_sessions: None, t.web_letters: None}
ERASURES: dict[Table, Callable[[Erasure], None]] = {
    t.web_sessions: lambda it: None,
    t.web_letters: lambda it: None,
}
