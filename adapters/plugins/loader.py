"""Sets each plugin up. One that is broken is reported and skipped."""

import asyncio
import inspect
import logging
import re
import traceback
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from adapters.plugins.api import Api
from adapters.plugins.calling import cause_of
from adapters.plugins.finding import Found
from adapters.plugins.ports import Ports
from adapters.plugins.registration import Registration
from adapters.plugins.settings import Unconfigured
from core.connectors.toolbox import Plugin, State
from core.texts import Phrase, Refusal

log = logging.getLogger(__name__)

SETUP_SECONDS = 10  # for one that is `async`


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
    try:
        await _set_up(plugin, Api(registration))
    except Unconfigured:
        registration.record(State.OFF)
    except Refusal as refusal:
        skip(plugin.name, refusal.phrase, registration.ports)
    except ModuleNotFoundError as error:
        skip(plugin.name, Phrase("plugin-needs-package", package=error.name or ""), registration.ports)
    except (Exception, SystemExit) as error:
        log.exception("The plugin %s is broken", plugin.name)
        cause = cause_of(error, registration.ports.hide) + _line(error, plugin)
        skip(plugin.name, Phrase("plugin-raised", cause=cause), registration.ports)
    else:
        registration.accept()


async def _set_up(plugin: Found, api: Api) -> None:
    if not re.fullmatch(r"\w+", plugin.name):
        raise Refusal("plugin-bad-name", name=plugin.name)
    module = plugin.load()
    if not callable(setup := getattr(module, "setup", module)):
        raise Refusal("plugin-no-setup")
    if inspect.isawaitable(result := setup(api)):
        async with asyncio.timeout(SETUP_SECONDS):
            await result


def _line(error: BaseException, plugin: Found) -> str:
    """The last that was run of the plugin's own, written as a SyntaxError writes its line."""
    own = [one for one in traceback.extract_tb(error.__traceback__) if one.filename.startswith(plugin.origin)]
    return f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
