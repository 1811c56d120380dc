"""The names that people's habits, scripts and plugins rely on, a line each."""

import asyncio
import inspect
import re
from dataclasses import fields
from datetime import UTC, datetime

from typer.main import get_command

from adapters.http import HttpServer
from adapters.plugins import api
from bots.cli import app
from bots.monitoring.endpoints import monitored
from bots.reference import reference
from bots.settings import Settings
from tests.meetings import MEET
from tests.release.office import office_in

_PAGES_OWN = ("/assets/", "/icon", "/licenses")  # only the page itself names these files


async def interface(folder, monkeypatch):
    """The page must be built."""
    routes, serving = set(), HttpServer.serving
    monkeypatch.setattr(HttpServer, "serving", lambda self, more: routes.update(more) or serving(self, more))
    async with office_in(folder, datetime(2027, 1, 1, tzinfo=UTC)) as office:
        office.env |= {"CHANCERY_OWNERS": "telegram:1", "CHANCERY_MODEL": f"ollama:{office.model.name}"}
        office.env |= {"CHANCERY_EMBEDDINGS": "off", "CHANCERY_HEALTH": "0"}
        office.home.mkdir(parents=True)
        async with office.open(monkeypatch), office.page():
            async with monitored(office.settings, office.services, lambda phrase: None):
                for opening in ("/web", f"/meeting {MEET}"):
                    await office.chat("telegram:1").say(opening)
                await office.idle()
            commands = list(office.services.commands.here().commands)
        documented = re.findall(r"^\| `([A-Z][A-Z0-9_]+)`", await asyncio.to_thread(reference), re.MULTILINE)
    return {
        *(f"/{name}" for name in commands),
        *_command_line("chancery", get_command(app)),
        *map(Settings.variable, Settings.model_fields),
        *documented,  # the connectors' settings too
        *(f"{method} {path}" for method, path in routes if not path.startswith(_PAGES_OWN)),
        *_plugin_api(),
    }


def _command_line(name, command):
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    yield from (f"{name} takes {place}: {one.name}" for place, one in enumerate(arguments, 1))
    yield from (f"{name} {flag}" for one in command.params if one not in arguments for flag in one.opts)
    yield f"{name} needs: {', '.join(one.name for one in command.params if one.required)}"
    for word, child in getattr(command, "commands", {}).items():
        yield from _command_line(f"{name} {word}", child)


def _plugin_api():
    for kind in (api.Call, api.Request, api.Fetched, api.Result, api.Item):
        yield from (f"{kind.__name__}.{one.name}" for one in fields(kind))
    for name, member in inspect.getmembers(api.Api):
        if name.startswith("_"):
            continue
        yield f"{'await ' * inspect.iscoroutinefunction(member)}api.{name}"
        if inspect.isfunction(member):
            _, *parameters = inspect.signature(member).parameters.values()
            yield f"api.{name} needs: {', '.join(one.name for one in parameters if one.default is one.empty)}"
            for place, one in enumerate(parameters, 1):
                yield f"api.{name} takes {'by name' if one.kind is one.KEYWORD_ONLY else place}: {one.name}"
                if one.default is not one.empty:
                    yield f"api.{name} assumes {one.name}={one.default}"
