"""What a repository runs its statements on, whichever the database."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Protocol, TypeVar

from sqlalchemy import URL, Connection, Dialect, Executable, text
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

from core.store import StoreUnavailable
from storage.prepared import Prepared

T = TypeVar("T")
Arguments = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None


class Link(ABC):
    """A transaction, or else reads that each see the latest commit."""

    dialect: Dialect

    @abstractmethod
    async def run(self, statement: Prepared, /, **values: object) -> list[Any]:
        """Its rows. One that returns none gives an empty row for each that it has changed."""

    @abstractmethod
    async def run_sync(self, work: Callable[..., T], /, *arguments: Any) -> T:
        """Calls `work` with a blocking connection, and then the arguments."""

    async def execute(self, statement: Executable, arguments: Arguments = None) -> Any:
        """SQLAlchemy's result, already fetched."""
        return await self.run_sync(_fetched, statement, arguments)

    async def scalar(self, statement: Executable, arguments: Arguments = None) -> Any:
        return await self.run_sync(Connection.scalar, statement, arguments)

    @asynccontextmanager
    async def begin_nested(self) -> AsyncIterator[None]:
        """Within a transaction: a statement that the database refuses undoes only this block."""
        await self.execute(text("SAVEPOINT nested"))
        try:
            yield
        except DBAPIError:
            await self.execute(text("ROLLBACK TO nested"))
            raise
        await self.execute(text("RELEASE nested"))


class Backend(Protocol):
    url: URL

    @property
    def reader(self) -> Link: ...

    def transaction(
        self, *, shared: bool = False, patient: bool = False
    ) -> AbstractAsyncContextManager[Link]:
        """A `shared` one is short and keeps to its own rows. A `patient` one outwaits a migration."""

    def paused(self) -> AbstractAsyncContextManager[object]:
        """Keeps back this process's writers, as far as rewriting the files needs it."""

    async def close(self) -> None: ...


def translated(error: Exception, driver_error: type[Exception], *, broken: bool = False) -> Exception:
    """StoreUnavailable for what may pass; for anything else, SQLAlchemy's error."""
    if not isinstance(error, DBAPIError):
        error = DBAPIError.instance(None, None, error, driver_error)
    if broken or isinstance(error, OperationalError | InterfaceError):
        return StoreUnavailable(str(getattr(error, "orig", error)))
    return error


async def to_the_end(work: asyncio.Future[T]) -> T:
    """Puts off a cancellation until the work is over: a statement or a commit cannot be left half-way."""
    cancellation = None
    while not work.done():
        try:
            await asyncio.wait([work])
        except asyncio.CancelledError as error:
            cancellation = error
    if cancellation:
        work.exception()  # or asyncio would log it as unseen
        raise cancellation
    return work.result()


def _fetched(connection: Connection, statement: Executable, arguments: Arguments) -> Any:
    result = connection.execute(statement, arguments)
    return result.freeze()() if result.returns_rows else result
