from inspect import iscoroutinefunction
from pkgutil import resolve_name

from core.commands.catalog import built_in
from core.deferring import Deferred
from core.jobs.catalog import KINDS


def test_every_deferred_command_and_job_names_an_async_function():
    runs = [*KINDS.values(), *(command.run for command in built_in().commands.values())]
    names = {one.name for run in runs if isinstance(one := getattr(run, "func", run), Deferred)}
    assert names
    assert [name for name in names if not iscoroutinefunction(resolve_name(name))] == []
