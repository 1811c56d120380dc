"""Sets each plugin up. One that is broken is reported and skipped."""

import asyncio
import logging
import re
import traceback
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from adapters.plugins.api import Api
from adapters.plugins.calling import cause_of, resolved
from adapters.plugins.finding import Found, is_built_in
from adapters.plugins.ports import Ports
from adapters.plugins.registration import Registration
from adapters.plugins.settings import Unconfigured
from core.connectors.toolbox import Plugin, State
from core.texts import Phrase, Refusal

log = logging.getLogger(__name__)

SETUP_SECONDS = 30  # with its import


@asynccontextmanager
async def loaded(
    plugins: Iterable[Found], ports: Ports, *, working: bool = True
) -> AsyncIterator[list[Registration]]:
    """Without `working`, no background work is started."""
    registrations: list[Registration] = []
    try:
        for plugin in plugins:
            if plugin.name in ports.toolbox.plugins:
                skip(plugin.origin, Phrase("plugin-clash", name=plugin.name), ports)
            else:
                registrations.append(Registration(plugin.name, ports))
                await _load(plugin, registrations[-1])
        for registration in registrations if working else ():
            registration.start()
        yield registrations
    finally:
        await asyncio.gather(*(registration.close() for registration in registrations))


def skip(name: str, problem: Phrase, ports: Ports) -> None:
    ports.toolbox.plugins[name] = Plugin(State.BROKEN)
    ports.toolbox.problems[name] = problem
    ports.say(Phrase("plugin-skipped", name=name, problem=problem))


async def _load(plugin: Found, registration: Registration) -> None:
    limit = asyncio.timeout(SETUP_SECONDS)
    try:
        async with limit:
            await _set_up(plugin, registration)
    except Unconfigured:
        registration.record(State.OFF)
    except (Exception, SystemExit, asyncio.CancelledError) as error:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        late = Phrase("plugin-setup-slow", seconds=SETUP_SECONDS) if limit.expired() else None
        skip(plugin.name, late or _problem(error, plugin, registration.ports), registration.ports)
        registration.record(State.BROKEN)
    else:
        registration.accept()


def _problem(error: BaseException, plugin: Found, ports: Ports) -> Phrase:
    if isinstance(error, Refusal):
        return error.phrase
    if isinstance(error, ModuleNotFoundError) and error.name:
        return Phrase("plugin-needs-package", package=error.name)
    log.error("The plugin %s is broken", plugin.name, exc_info=error)
    return Phrase("plugin-raised", cause=cause_of(error, ports.hide) + _line(error, plugin))


async def _set_up(plugin: Found, registration: Registration) -> None:
    if not re.fullmatch(r"\w+", plugin.name):
        raise Refusal("plugin-bad-name", name=plugin.name)
    module = await _run(plugin, plugin.load)
    if callable(setup := getattr(module, "setup", module)):
        await _run(plugin, partial(setup, Api(registration)))
    else:
        registration.report(plugin.name, Phrase("plugin-no-setup"))


async def _run(plugin: Found, function: Callable[[], object]) -> object:
    """Another's code may hang, so it gets a thread. Ours is spared that, for the start's sake."""
    return function() if is_built_in(plugin) else await resolved(function)


def _line(error: BaseException, plugin: Found) -> str:
    """The last that was run of the plugin's own, written as a SyntaxError writes its line."""
    own = [one for one in traceback.extract_tb(error.__traceback__) if one.filename.startswith(plugin.origin)]
    return f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
