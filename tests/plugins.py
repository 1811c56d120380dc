"""One plugin, loaded as in production but with no bot around it."""

import importlib
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from adapters.plugins.finding import Found
from adapters.plugins.loader import loaded
from bots.settings import Settings
from bots.wiring.plugins import ports_for


class Plugged:
    def __init__(self, name):
        self.name = name
        self.now = datetime(2027, 1, 1, 12, tzinfo=UTC)
        self.announced = []  # sources and items
        self.said = []  # on the console

    @property
    def state(self):
        """`on`, `off` or `broken`."""
        return self.toolbox.plugins[self.name].state

    @property
    def problems(self):
        return {name: problem.plain() for name, problem in self.toolbox.problems.items()}

    async def use(self, tool, /, **arguments):
        return await self.toolbox.tools[tool].run(arguments)

    async def poll(self, source):
        return await self.toolbox.sources[source].poll()


@asynccontextmanager
async def plugged(name, home, variables=None, *, setup=None, **settings):
    """The built-in connector `name`, or else `setup`. `variables` are its settings, `settings` Chancery's."""
    plugin = Plugged(name)
    settings = Settings(_env_file=None, home=home, **{"time_zone": "UTC"} | settings)

    async def announce(source, item):
        plugin.announced.append((source, item))

    ports = replace(
        ports_for(settings, lambda phrase: plugin.said.append(phrase.plain())),
        variables={variable: str(value) for variable, value in (variables or {}).items()},
        now=lambda: plugin.now.astimezone(ZoneInfo(settings.time_zone)),
        announce=announce,
    )
    plugin.toolbox, module = ports.toolbox, name if setup else f"adapters.connectors.{name}"
    async with loaded([Found(name, module, lambda: setup or importlib.import_module(module))], ports):
        yield plugin
